/* Which files a project builds, and as what. */
#ifndef GVGEN_SOURCES_H
#define GVGEN_SOURCES_H

#include "template/value.h"
#include "toolchain/compiler.h"

typedef enum { ROLE_SOURCE, ROLE_PROGRAM, ROLE_TEST, ROLE_COUNT } Role;

typedef struct {
    const char *path;
    Role role;
} Source;

typedef LIST(Source) Sources;

/* Gives each compilable file the role that its place in a generated project implies. */
Sources sources_by_convention(Strings paths);
/* The name of the program that a main file or test becomes. */
const char *source_program(const Source *source, const char *project_name);
/* The variables for one line of a source list. */
Value *source_describe(const Source *source, const Value *variables);
/* Adds the template variables `sources`, `programs` and `tests`. */
void sources_describe(Sources sources, Value *variables);

#endif
