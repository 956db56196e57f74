/* Telling the user what an update does, or would do. */
#ifndef GVGEN_UPDATE_REPORT_H
#define GVGEN_UPDATE_REPORT_H

#include "plan/reconcile.h"

void report_events(FILE *stream, const Update *update);
/* Returns whether any choice changes. */
bool report_choices(FILE *stream, const Project *stored, const Project *wanted);
/* For --dry-run. Returns the exit code. */
int report_difference(const Project *stored, const Project *wanted, const Update *update);

#endif
