/* gvgen add binding, and what gvgen add kernel says of the binding that it writes. */
#ifndef GVGEN_ADD_BINDING_H
#define GVGEN_ADD_BINDING_H

#include "commands/options.h"
#include "plan/reconcile.h"

/* Returns the exit code. */
int add_binding(const Arguments *arguments, const char *root, const Project *project,
                const char *kernel);
void add_binding_next_step(const Project *project, const char *kernel);
/* Tells what was left to the user, and returns the exit code. */
int add_binding_notes(const Update *update);

#endif
