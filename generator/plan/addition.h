/* What gvgen add plans, for the things that it writes itself. */
#ifndef GVGEN_ADDITION_H
#define GVGEN_ADDITION_H

#include "model/project.h"
#include "plan/plan.h"
#include "template/layer.h"

typedef struct {
    const char *what; /* one of addition_kinds */
    const char *item; /* its name, as files and functions will have it */
    Strings layers;
} Addition;

Strings addition_kinds(void);
/* Fails if a name or file is taken. */
Plan addition_plan(const char *root, const Project *project, const Layer *team,
                   const Addition *addition);

#endif
