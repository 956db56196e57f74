/* Reading what gcc, clang and the linker say is missing. [wording] in data/unsupported.ini has
 * their words, as they are with LC_ALL=C. */
#ifndef GVGEN_COMPLAINTS_H
#define GVGEN_COMPLAINTS_H

#include "base/text.h"

typedef struct {
    const char *name;
    const char *owner; /* the type or namespace that lacks it; or NULL */
    const char *file; /* as the tool gave it; NULL if it gave no line */
    size_t line;
} Complaint;

typedef LIST(Complaint) Complaints;

Complaints complaints_undeclared(const char *messages);
Complaints complaints_undefined(const char *messages);
/* The header that a compiler did not find, or NULL. */
const char *complaints_missing_header(const char *messages);

#endif
