/* Knowing that a file need not be made again. Beside it lies a hash of all that went into it. */
#ifndef GVGEN_CACHE_H
#define GVGEN_CACHE_H

#include "base/text.h"

const char *cache_key(Strings ingredients);
/* If this is false, the file is gone afterwards. */
bool cache_has(const char *path, const char *key);
/* For a file that is now whole. */
void cache_keep(const char *path, const char *key);

#endif
