/* Which names a project or program can have. A name must work in every build system, since a
 * project can move from one to another. */
#ifndef GVGEN_VALID_NAMES_H
#define GVGEN_VALID_NAMES_H

#include "base/ini.h"

/* The reason that a template.ini gives under [reserved] for refusing the name, or NULL. */
const char *name_reserved_by(Ini ini, const char *name);
/* Why the name cannot be used, or NULL if it can. */
const char *name_problem(const char *name);
/* Why that build system cannot make a program of this name, or NULL if it can. */
const char *name_program_problem(const char *build, const char *name);
/* A usable name that resembles it. */
const char *name_suggestion(const char *name);

#endif
