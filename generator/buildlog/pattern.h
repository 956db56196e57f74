/* The patterns of data/causes.ini, whose head gives their syntax. */
#ifndef GVGEN_PATTERN_H
#define GVGEN_PATTERN_H

#include "base/ini.h"

/* The plain patterns that its {a,b} and $word stand for. `words` holds the section [words]. */
Strings pattern_expand(const char *pattern, Ini words);
/* Where a plain pattern, which does not start with a star, matches in the line; or NULL. */
const char *pattern_find(const char *pattern, const char *line);
/* The longest text that any match of a plain pattern must hold. */
const char *pattern_key(const char *pattern);

#endif
