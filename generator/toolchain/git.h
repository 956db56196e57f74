/* What gvgen asks of the git program. */
#ifndef GVGEN_GIT_H
#define GVGEN_GIT_H

#include "base/process.h"

Command git_command(const char *folder, Strings arguments);
/* Fails, saying what it was for, if git is not installed. */
void git_need(const char *purpose);
/* The commit that the repository in that very folder is at, or "". */
const char *git_head(const char *folder);
/* git's user.name; "" if there is none. */
const char *git_user_name(void);
bool git_is_installed(void);
bool git_is_inside_repository(const char *folder);
void git_init(const char *folder);

typedef struct {
    const char *path;
    const char *place, *pattern; /* of the rule, such as .gitignore:2 and *.map */
} Ignored;

typedef LIST(Ignored) IgnoredFiles;

/* Those of the folder's paths that git neither tracks nor would add. None if git cannot say. */
IgnoredFiles git_ignored(const char *folder, Strings paths);

#endif
