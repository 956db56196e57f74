/* What templates can know about a project. docs/templates.md lists the names. */
#ifndef GVGEN_VARIABLES_H
#define GVGEN_VARIABLES_H

#include "model/project.h"
#include "template/value.h"

Value *variables_of(const Project *project);

#endif
