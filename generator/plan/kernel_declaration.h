/* Kernels as a project's headers declare them, and whether a signature fits one. */
#ifndef GVGEN_KERNEL_DECLARATION_H
#define GVGEN_KERNEL_DECLARATION_H

#include "kernel/kernel.h"
#include "model/project.h"

#define DEVICE_SUFFIX "_device"

/* Of a function NAME_device whose last parameter is a stream. */
typedef struct {
    const char *kernel, *function, *header;
    size_t line;
    Strings types, names; /* of the parameters before that */
} Declaration;

typedef LIST(Declaration) Declarations;

Declarations kernel_declarations(const char *root, const Project *project);
/* The types and names that gvgen would declare for it. */
Declaration declaration_of(const Kernel *kernel);
bool declaration_has_types_of(const Kernel *kernel, const Declaration *declared);
/* The names too. For a guess, the types alone would be too little. */
bool declaration_is_exactly(const Kernel *kernel, const Declaration *declared);
/* For one with the same types. Names may differ, but one that both have in different places would
 * get another's value. NULL if there is none. */
const char *declaration_misplaced_name(const Kernel *kernel, const Declaration *declared);
/* Gives the kernel the declared order and types, if its parameters are otherwise the same. A new
 * one could be a size. */
bool declaration_refit(Kernel *kernel, const Declaration *declared);

#endif
