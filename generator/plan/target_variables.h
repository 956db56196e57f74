/* What templates can know about the files that get built. */
#ifndef GVGEN_TARGET_VARIABLES_H
#define GVGEN_TARGET_VARIABLES_H

#include "model/project.h"
#include "template/value.h"

/* A record of the lists `sources`, `programs`, `tests`, `include_dirs` and `as_cuda`, for `some` of
 * the project's targets. */
Value *target_variables(const Project *project, const Targets *some);

#endif
