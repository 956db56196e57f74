/* Linking programs with the emulator's runtime. */
#ifndef GVGEN_PROGRAMS_H
#define GVGEN_PROGRAMS_H

#include "emulate/objects.h"

typedef struct {
    const char *what; /* such as "main.cu does not compile" */
    const char *messages, *next_step;
} BuildError;

typedef struct {
    Program program;
    const char *path; /* NULL if it could not be built */
    Findings unsupported; /* these two say why not */
    LIST(BuildError) errors;
    Strings left_out; /* the library's files that could not be built, and that it does not need */
    Map own_files; /* the absolute paths of the user's files in it */
} Built;

/* Builds each of the job's programs that can be built, and returns them all in order. */
Built *programs_build(const Tools *tools, const Job *job);

#endif
