/* Records what the scan decides, with its reason. */
#ifndef GVGEN_DECISIONS_H
#define GVGEN_DECISIONS_H

#include "init/scan_state.h"

void decide(Scan *scan, const char *what, const char *why);
/* The project with that value for a setting; for flags and libraries, with it added. */
Project project_with(const Project *project, const char *key, const char *value);
/* False if the setting has that value already, or the user has fixed it. */
bool setting_would_change(const Scan *scan, const char *key, const char *value);
/* If it would, changes the scan's project so, tells why, and returns true. */
bool decide_setting(Scan *scan, const char *key, const char *value, const char *why);

#endif
