/* A team's template: finding it, trusting it, and laying it over gvgen's own. */
#ifndef GVGEN_TEAM_H
#define GVGEN_TEAM_H

#include "plan/render.h"

/* The project's renderer, with its team's template on top if it has one. Records the source and
 * commit in the project. `was_named` says that the user named the source in this run, so it starts
 * from the current folder, and not from the root. */
Renderer team_renderer(Project *project, const char *root, bool was_named);
/* After a run that named the template: lets later runs use it even if it does not look like one. */
void team_trust(const Renderer *renderer, const Project *project, const char *root);

#endif
