/* The source list: which files a project builds, and as what. */
#ifndef GVGEN_SOURCES_H
#define GVGEN_SOURCES_H

#include "template/value.h"

typedef enum { LANGUAGE_NONE, LANGUAGE_C, LANGUAGE_CXX, LANGUAGE_CUDA } Language;
typedef enum { ROLE_SOURCE, ROLE_PROGRAM, ROLE_TEST, ROLE_COUNT } Role;

typedef struct {
    const char *path;
    Role role;
} Source;

typedef LIST(Source) Sources;

/* By the file's suffix. Headers have none. */
Language language_of(const char *path);
/* Gives each compilable file the role that its place in a generated project implies. */
Sources sources_by_convention(Strings paths);
/* Adds the template variables `sources`, `programs` and `tests`. */
void sources_describe(Sources sources, const char *project_name, Value *variables);

#endif
