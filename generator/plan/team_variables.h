/* The variables of a team's template: those that its template.ini declares, and the values that
 * --set and gvgen.ini give them. */
#ifndef GVGEN_TEAM_VARIABLES_H
#define GVGEN_TEAM_VARIABLES_H

#include "plan/renderer.h"

/* Checks a team's template.ini, and returns the values that its files will see. */
Value *team_values(const Project *project, const Renderer *renderer, Ini ini);

#endif
