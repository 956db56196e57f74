/* The values that an option can take. Each is a folder, templates/GROUP/NAME, whose template.ini
 * gives its summary and its other spellings. */
#ifndef GVGEN_CHOICE_H
#define GVGEN_CHOICE_H

#include "base/ini.h"

Ini choice_ini(const char *group, const char *name);
const char *choice_summary(const char *group, const char *name);
/* The proper name for what was typed, in any letter case or known spelling; or NULL. */
const char *choice_find(const char *group, const char *typed);
/* The same, but fails in place of NULL. */
const char *choice_parse(const char *group, const char *typed, Place place);
/* The same for a list, parted by commas or spaces. Sorted, without repeats; "none" is empty. */
Strings choice_parse_list(const char *group, const char *typed, Place place);

#endif
