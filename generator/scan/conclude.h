/* Records what the scan decides, with its reason. */
#ifndef GVGEN_CONCLUDE_H
#define GVGEN_CONCLUDE_H

#include "scan/model.h"

void conclude(Scan *scan, const char *what, const char *why);
/* The project with that value for a setting; for flags and libraries, with it added. */
Project project_with(const Project *project, const char *key, const char *value);
/* Changes the scan's project so, and tells why. Returns false, and does nothing, if the setting
 * has that value already or the user has fixed it. */
bool conclude_setting(Scan *scan, const char *key, const char *value, const char *why);

#endif
