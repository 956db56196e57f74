/* What gvgen asks of the git program. */
#ifndef GVGEN_GIT_H
#define GVGEN_GIT_H

#include "base/process.h"

Command git_command(const char *folder, Strings arguments);
/* Fails, saying what it was for, if git is not installed. */
void git_need(const char *purpose);
/* The commit that the repository in that very folder is at, or "". */
const char *git_head(const char *folder);
bool git_is_installed(void);
bool git_is_inside_repository(const char *folder);
void git_init(const char *folder);

#endif
