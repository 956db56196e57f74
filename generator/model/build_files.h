/* Whose the build files in a folder are: the user's, or a build's. A build system's template.ini
 * names its files under [system], and under [made] says how to know those that it makes. */
#ifndef GVGEN_BUILD_FILES_H
#define GVGEN_BUILD_FILES_H

#include "model/project.h"

/* The files here that a build of that kind would overwrite, or read in place of gvgen's. */
Strings build_files_present(const char *root, const char *build);
/* The files here that such a build can be shown to have made. */
Strings build_files_made(const char *root, const char *build);
/* The programs that the project's build needs, each PROGRAM or PROGRAM:OLDEST-VERSION. */
Strings build_tools(const Project *project);

#endif
