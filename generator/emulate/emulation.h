/* Building a job's programs, running each, and saying how it went. */
#ifndef GVGEN_EMULATION_H
#define GVGEN_EMULATION_H

#include "emulate/job.h"
#include "emulate/tools.h"

typedef struct {
    Strings arguments; /* for each program */
    Strings ignored; /* kinds of finding */
    double patience;
    bool as_tests;
    const char *here; /* where the command was typed */
    const char *test_folder; /* where a test runs */
    const char *json; /* or NULL */
} Wishes;

/* Returns gvgen's exit code. */
int emulation_run(const Tools *tools, const Job *job, const Wishes *wishes);

#endif
