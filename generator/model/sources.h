/* Which files a project builds, and as what. */
#ifndef GVGEN_SOURCES_H
#define GVGEN_SOURCES_H

#include "base/language.h"
#include "template/value.h"

typedef enum {
    ROLE_SOURCE, /* shared by the programs and tests */
    ROLE_PROGRAM,
    ROLE_TEST,
    /* Only an adopted project has the rest. */
    ROLE_INCLUDE, /* a folder of headers: DIR for every file, or FOLDER:DIR for those in FOLDER */
    ROLE_AS_CUDA, /* a file of another role, to be compiled as CUDA whatever its suffix */
    ROLE_OWN, /* part of one program */
    ROLE_COUNT
} Role;

typedef struct {
    const char *path;
    Role role;
    const char *program; /* the name of its program; NULL where the file's name gives that */
} Source;

typedef LIST(Source) Sources;

/* Gives each compilable file the role that its place in a generated project implies. */
Sources sources_by_convention(Strings paths);
/* The name of the program that a main file or test becomes, or that a file is part of. */
const char *source_program(const Source *source, const char *project_name);
/* The folder that a ROLE_INCLUDE source adds for the files in `folder`, or NULL. With a NULL
 * `folder`, the one that it adds for every file. */
const char *source_include_for(const Source *source, const char *folder);
/* The template variable that lists the sources of a role; NULL for ROLE_OWN. */
const char *role_variable(Role role);
/* Sets each of those variables. */
void sources_describe(Sources sources, Value *variables);

#endif
