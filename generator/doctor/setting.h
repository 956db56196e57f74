/* A build's settings, by the [settings] of its template.ini; outside a project, the environment's.
 */
#ifndef GVGEN_SETTING_H
#define GVGEN_SETTING_H

#include "doctor/checklist.h"

/* What to type to give `value` to the setting nvcc, host or arch. */
const char *setting_spell(const Checklist *checklist, const char *setting, const char *value);
/* The value of one of those, or of root, cuda, flags, CC or CXX; NULL if it has none. */
const char *setting_value(const Checklist *checklist, const char *setting);
/* Whether [settings] itself has that key, and it is true. */
bool setting_is_on(const Checklist *checklist, const char *key);

#endif
