/* Finds one of a project's kernels, with the signature that it has today. */
#ifndef GVGEN_KERNEL_SEARCH_H
#define GVGEN_KERNEL_SEARCH_H

#include "kernel/kernel.h"
#include "model/project.h"

typedef struct {
    Kernel kernel;
    const char *header; /* that declares NAME_device */
} FoundKernel;

/* `args` is the signature as the user gives it, or NULL. Fails if there is no such kernel, or if no
 * signature is known that fits its declaration. */
FoundKernel kernel_search(const char *root, const Project *project, const char *name,
                          const char *args);

#endif
