/* Checks the host compilers and the build tools. */
#ifndef GVGEN_HOST_H
#define GVGEN_HOST_H

#include "doctor/exam.h"

void check_compilers(Exam *exam);
/* Those of the project's build system, or outside a project those of all. */
void check_build_tools(Exam *exam);

#endif
