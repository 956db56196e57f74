/* What gvgen add plans: a kernel, a module or a sample. */
#ifndef GVGEN_ADDITION_H
#define GVGEN_ADDITION_H

#include "model/project.h"
#include "plan/plan.h"

typedef struct {
    const char *what; /* kernel, module or sample */
    const char *item; /* its name, as files and functions will have it */
    Strings layers;
} Addition;

/* The values of `what`. */
Strings addition_kinds(void);
/* Fails if a name or file is taken. */
Plan addition_plan(const char *root, const Project *project, const Addition *addition);

#endif
