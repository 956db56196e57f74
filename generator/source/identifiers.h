/* Which identifiers are taken already: by the languages and their libraries, or by a project. */
#ifndef GVGEN_IDENTIFIERS_H
#define GVGEN_IDENTIFIERS_H

#include "base/text.h"

bool identifier_is_keyword(const char *name);
/* Whether the C library or CUDA has a function, type or macro of that name. */
bool identifier_is_system(const char *name);
/* "FILE:LINE" of a name at file scope in one of the files, or NULL. */
const char *identifier_find(const char *root, Strings files, const char *name);

#endif
