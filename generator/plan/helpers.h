/* The files of templates/helpers, which new code leans on: whether a project has them, and where.
 */
#ifndef GVGEN_HELPERS_H
#define GVGEN_HELPERS_H

#include "plan/render.h"

/* Returns the helpers that the project lacks. Where it has one under another name, their includes
 * and those of `code` are made to lead there. */
Outputs helpers_missing(const char *root, const Project *project, const Layer *team, Outputs code);
/* Whether gvgen wrote them: with the project, or for an adopted one with its first addition. */
bool helpers_were_written(const char *root, const Project *project);
/* The helpers that an existing project gets only along with code that includes them. */
Strings helpers_waiting_for_use(const Renderer *renderer);
/* How new code includes one of the project's headers. */
const char *helpers_spelling(const char *includer, const char *header);

#endif
