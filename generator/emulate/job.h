/* What to emulate: the programs, and each of their files with its flags for the host compiler. */
#ifndef GVGEN_JOB_H
#define GVGEN_JOB_H

#include "model/project.h"
#include "model/source_list.h"

typedef struct {
    const char *path;
    Language language;
    Strings flags;
} Source;

typedef struct {
    const char *name;
    Strings sources; /* its own, without the library's */
    bool is_test;
} Program;

typedef struct {
    LIST(Source) sources; /* each once */
    Strings library; /* the sources that a program links only if it needs them */
    LIST(Program) programs;
    Strings link_flags;
    bool is_project;
} Job;

typedef LIST(const Target *) Chosen;

/* `given` holds the flags of the command line, which every file gets. */
Job job_for_files(Strings files, Strings given);
/* The current folder must be the root, and the project's targets those of the list. Asking the
 * build may write under `out`. */
Job job_for_project(const Project *project, const SourceList *list, Chosen chosen, Strings given,
                    const char *out);

#endif
