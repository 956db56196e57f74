/* One round of trial compiles, in a temporary folder. */
#ifndef GVGEN_COMPILE_H
#define GVGEN_COMPILE_H

#include "init/headers.h"

typedef struct {
    Scan *scan;
    IncludeFolders folders;
    Strings mpi, openmp, toolkit_includes; /* flags */
} Compiler;

Compiler compiler_for_scan(Scan *scan);
/* Sets each unit's messages, and its symbols or its problem. */
void compile_units(const Compiler *compiler, const Project *project, Units units);
/* What stops the language's compiler on an empty file, or NULL if it works. */
const char *compiler_fault(const Compiler *compiler, Language language);

#endif
