/* A plan is every change that a command will make to a project's folder. */
#ifndef GVGEN_PLAN_H
#define GVGEN_PLAN_H

#include "project/render.h"

typedef struct {
    const char *path; /* within the root */
    Buffer bytes;
    bool executable;
} Change;

typedef struct {
    const char *root;
    LIST(Change) changes;
} Plan;

/* Plans each output as a new file, and a copy in .gvgen/ of those that are kept current. */
void plan_create_all(Plan *plan, Outputs outputs);
/* Prints a line for each change. */
void plan_print(const Plan *plan);

#endif
