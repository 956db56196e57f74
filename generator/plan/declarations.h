/* Reads what the layers' template.ini files declare into the project's targets. */
#ifndef GVGEN_DECLARATIONS_H
#define GVGEN_DECLARATIONS_H

#include "plan/renderer.h"

/* The keys that a team's [build] can have. */
Strings declarations_build_keys(void);
/* Gives the targets the flags and dependencies of a team's layer, if there is one, and then those
 * of the settings. */
void declarations_read_needs(Project *project, const Layer *team);
/* For a project that is being started: that, and the sources that its layers bring, but for
 * `left_out`. Returns its renderer. */
Renderer declarations_read_all(Project *project, const Layer *team, Strings left_out);

#endif
