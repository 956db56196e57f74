/* Finds a project's kernels, with the signatures that they have today. */
#ifndef GVGEN_KERNEL_SEARCH_H
#define GVGEN_KERNEL_SEARCH_H

#include "kernel/kernel.h"
#include "model/project.h"

#define KERNEL_EXAMPLE "const float x[n], out float y[n]"

typedef struct {
    const char *name;
    const char *header; /* that declares NAME_device */
    const char *lacks; /* the function NAME or NAME_cpu, if the header has not both; else NULL */
    bool is_known; /* a signature fits, and `kernel` has it */
    Kernel kernel;
} FoundKernel;

typedef LIST(FoundKernel) FoundKernels;

/* `args` is the signature as the user gives it, or NULL. Fails if there is no such kernel, or if no
 * signature is known that fits its declaration. `what` is the kind of addition that needs it. */
FoundKernel kernel_search(const char *root, const Project *project, const char *name,
                          const char *args, const char *what);
FoundKernels kernel_search_all(const char *root, const Project *project);

#endif
