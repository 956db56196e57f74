/* Checks the host compilers and the build tools. */
#ifndef GVGEN_HOST_H
#define GVGEN_HOST_H

#include "doctor/checklist.h"

void check_compilers(Checklist *checklist);
/* Those of the project's build system, or outside a project those of all. */
void check_build_tools(Checklist *checklist);

#endif
