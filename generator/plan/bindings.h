/* A binding is a kernel's place in the package of --with=python: a file with its function, one
 * with its tests, and its lines in the package's lists. Like the kernel, it is written once. */
#ifndef GVGEN_BINDINGS_H
#define GVGEN_BINDINGS_H

#include "plan/kernel_search.h"
#include "plan/reconcile.h"

/* Whether the package has been written, and not merely chosen in gvgen.ini. */
bool bindings_have_package(const char *root, const Project *project);
/* The files of that kernel's binding, which need not exist. */
Strings bindings_paths(const Project *project, const char *kernel);
/* Why it cannot have one, as when one of those files is in the way; or NULL. */
const char *bindings_clash(const char *root, const Project *project, const char *kernel);

/* For a kernel that is being written as well. Its tests can rely on the first formula. */
void bindings_add_new(Update *update, const Project *project, const Layer *team, const char *name,
                      const Kernel *kernel);
/* For one that may have been edited. */
void bindings_add_found(Update *update, const Project *project, const Layer *team,
                        const FoundKernel *found);
/* For a new project. */
void bindings_add_demo(Plan *plan, const Project *project, const Layer *team);
/* Takes a kernel's lines out of the lists. Its header may be among the files that are `leaving`. */
void bindings_unlist(Update *update, const Project *project, const char *kernel, Strings leaving);

/* One of the package's lists as it would be with no edit of the user's; any other file as it is. */
Buffer bindings_unedited(const char *root, const Project *project, const Output *output);
/* Ends an update: gives each kernel a binding if the package has just come, and takes them all out
 * if it has gone. `wanted` has its targets, and `removed` the files that are leaving. */
void bindings_follow(Update *update, const Project *before, const Project *wanted,
                     const Layer *team, Strings removed);

#endif
