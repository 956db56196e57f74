/* The lines that each kernel has in the Python package's own lists, which are the user's to edit.
 * templates/binding/template.ini says what they are. */
#ifndef GVGEN_BINDING_LINES_H
#define GVGEN_BINDING_LINES_H

#include "plan/reconcile.h"

/* `renderer` is that of one kernel's binding. Each builds on what is planned for the file already,
 * and tells what it could not do. */
void binding_lines_add(Update *update, const Renderer *renderer);
void binding_lines_remove(Update *update, const Renderer *renderer);
/* The text of the file at `path`, with those of the lines that belong there. */
const char *binding_lines_added(const Renderer *renderer, const char *path, const char *text);

#endif
