/* Who git takes the user to be. */
#ifndef GVGEN_GIT_USER_H
#define GVGEN_GIT_USER_H

/* git's user.name; "" if there is none. */
const char *git_user_name(void);

#endif
