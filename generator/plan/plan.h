/* A plan is every change that a command will make to a project's folder. */
#ifndef GVGEN_PLAN_H
#define GVGEN_PLAN_H

#include "base/report.h"
#include "base/text.h"

/* Ends the name of a copy that holds edits which have no other place. */
#define OLD_SUFFIX ".gvgen-old"

typedef enum { ACTION_CREATE, ACTION_REPLACE, ACTION_DELETE } Action;

typedef struct {
    Action action;
    const char *path; /* within the root */
    Buffer bytes;
    Buffer before; /* what is replaced or deleted */
    bool executable; /* for a new file; a replaced one keeps its mode, unless sets_mode */
    bool sets_mode;
    bool holds_edits; /* the user's, which nothing could make again */
    const char *copy_of; /* for a new file: the path whose owner and mode it takes, or NULL */
} Change;

typedef struct {
    const char *root;
    LIST(Change) changes;
} Plan;

void plan_create(Plan *plan, const char *path, Buffer bytes, bool executable);
/* Gives a file that holds `before` a new plain text, in the line endings and BOM that it has. */
void plan_edit(Plan *plan, const char *path, Buffer before, const char *text);
void plan_delete(Plan *plan, const char *path, Buffer before);
/* The change that is planned for the path, or NULL. */
Change *plan_find(Plan *plan, const char *path);
/* Prints a line for each change, with its path under `prefix`. */
void plan_print(const Plan *plan, const char *prefix);

#endif
