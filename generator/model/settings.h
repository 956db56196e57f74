/* The settings of [project]: their keys, and how each value is checked and spelt. An option and a
 * line of gvgen.ini share each one. */
#ifndef GVGEN_SETTINGS_H
#define GVGEN_SETTINGS_H

#include "model/project.h"

Project project_defaults(void);
/* The settings' keys. */
Strings project_keys(void);
/* Whether gvgen.ini leaves the key out while its value is empty. */
bool project_key_is_rare(const char *key);
/* Whether its value is free text, where # starts no comment. */
bool project_key_is_text(const char *key);
const char *project_get(const Project *project, const char *key);
/* Checks the value and puts it in its proper spelling. Fails at `place` if it is no good. */
void project_set(Project *project, const char *key, const char *value, Place place);
/* The same, from a line of a file. */
void project_read(Project *project, const IniEntry *entry);
/* The proper key for one that was typed, in any letter case or known spelling. */
const char *project_key(const char *typed, Place place);
/* Checks a list of pkg-config's names. */
Strings packages_parse(const char *typed, Place place);
/* Takes any of the usual spellings of true and false, and fails at other text. */
bool switch_parse(const char *key, const char *value, Place place);

#endif
