/* The known ways for a build to fail, each with its cause and fix: generator/data/causes.ini. */
#ifndef GVGEN_CAUSES_H
#define GVGEN_CAUSES_H

#include "base/ini.h"

Ini causes_table(void);
const char *cause_of(const char *kind);
const char *fix_of(const char *kind);

#endif
