/* Writing a file that does not exist yet, for apply.c and journal.c. */
#ifndef GVGEN_NEW_FILE_H
#define GVGEN_NEW_FILE_H

#include <sys/stat.h>

#include "base/buffer.h"

typedef struct {
    mode_t mode; /* less the umask */
    const struct stat *like; /* if not NULL, its mode instead, and its owner and group if allowed */
    bool durable; /* on the disk itself before the call returns */
} NewFile;

/* Fails, and leaves no file, unless all of it was written. It never overwrites. */
void file_create(const char *path, Buffer bytes, NewFile how);

#endif
