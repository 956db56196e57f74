/* gvgen add source: enters files that the user wrote. */
#ifndef GVGEN_ADD_SOURCE_H
#define GVGEN_ADD_SOURCE_H

#include "commands/options.h"

int add_source(const Arguments *arguments);
/* Says to run gvgen update, if the build files may not know the lines that were just added. */
void note_if_build_is_old(const char *root, const Project *project);

#endif
