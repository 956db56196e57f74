/* What the built-in layers of templates/ say about themselves. */
#ifndef GVGEN_CATALOG_H
#define GVGEN_CATALOG_H

#include "base/ini.h"

/* The template.ini of templates/FOLDER; empty if there is none. */
Ini layer_ini(const char *folder);
/* The names in templates/GROUP, sorted. */
Strings layer_names(const char *group);

#endif
