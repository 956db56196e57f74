/* Reading what a project stores: gvgen.ini, and in .gvgen/ the text that was last generated. */
#ifndef GVGEN_STORE_H
#define GVGEN_STORE_H

#include "project/project.h"

#define STORE_INI "gvgen.ini"

/* The absolute path of the project that holds the current folder, or NULL. */
const char *store_find_root(void);
/* The same, but fails outside a project. */
const char *store_need_root(void);
/* Fails, with the line, at anything that it does not understand. */
Project store_load(const char *root);
/* Where the text last generated for a file is kept, within the root. */
const char *store_base_path(const char *path);
/* Whether the file is just as it was generated, or is absent as it was then. */
bool store_is_untouched(const char *root, const char *path);

#endif
