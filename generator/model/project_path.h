/* Where a path in a project leads, and whether gvgen may touch it. */
#ifndef GVGEN_PROJECT_PATH_H
#define GVGEN_PROJECT_PATH_H

#include "base/text.h"

/* Why a path from a template or a stored file must not be written, or NULL if it may be. */
const char *project_path_problem(const char *path);
/* Whether the path is .gvgen, or lies in it. */
bool project_path_is_record(const char *path);
/* The first part of the path that is a symbolic link, or NULL. */
const char *project_path_link_in(const char *root, const char *path);
/* The absolute path of a project's file. Fails if a symbolic link leads it out of the root, and at
 * any link in .gvgen. */
const char *project_path_locate(const char *root, const char *path);
/* STEM and SUFFIX, with a number between them if that is taken. */
const char *project_path_unused(const char *root, const char *stem, const char *suffix);

#endif
