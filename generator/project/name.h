/* Which names a project or program can have. A name must work in every build system, since a
 * project can move from one to another. */
#ifndef GVGEN_NAME_H
#define GVGEN_NAME_H

/* Why the name cannot be used, or NULL if it can. */
const char *name_problem(const char *name);
/* A usable name that resembles it. */
const char *name_suggestion(const char *name);

#endif
