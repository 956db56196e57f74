/* What gvgen asks of the git program. */
#ifndef GVGEN_GIT_H
#define GVGEN_GIT_H

#include <stdbool.h>

bool git_is_installed(void);
bool git_is_inside_repository(const char *folder);
void git_init(const char *folder);
/* "" if there is none, or no git. */
const char *git_user_name(void);

#endif
