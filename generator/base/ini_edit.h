/* Changing an INI file's values, and keeping all else that its owner wrote. */
#ifndef GVGEN_INI_EDIT_H
#define GVGEN_INI_EDIT_H

#include "base/ini.h"

/* The text with that value for the key, whose letter case counts only if `exact`. A NULL value
 * removes the key. The text must be valid. */
const char *ini_edit(const char *text, const char *section, const char *key, bool exact,
                     const char *value);

#endif
