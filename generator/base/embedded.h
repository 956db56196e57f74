/* The data files that the build puts inside the program. */
#ifndef GVGEN_EMBEDDED_H
#define GVGEN_EMBEDDED_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *path; /* from the repository's root, such as templates/common/template.ini */
    const char *bytes; /* followed by a NUL */
    size_t size;
    bool executable;
} EmbeddedFile;

/* Sorted by path, and ended by an entry whose path is NULL. */
extern const EmbeddedFile embedded_files[];

/* The text of the file at that path, or NULL. */
const char *embedded_text(const char *path);

#endif
