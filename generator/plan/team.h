/* A team's template: finding it, and trusting it. */
#ifndef GVGEN_TEAM_H
#define GVGEN_TEAM_H

#include "model/project.h"
#include "template/layer.h"

/* The layer of the project's template, or NULL if it has none. Records the source and commit in the
 * project. `was_named` says that the user named the source in this run, so it starts from the
 * current folder, and not from the root. */
const Layer *team_load(Project *project, const char *root, bool was_named);
/* The same for a command that can do without it: as of the recorded commit, and NULL, with a note,
 * if it is out of reach. */
const Layer *team_load_if_reachable(const Project *project, const char *root);
/* After a run that named the template: lets later runs use it even if it does not look like one. */
void team_trust(const Layer *team, const Project *project, const char *root);

#endif
