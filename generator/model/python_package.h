/* The names of the Python package that --with=python adds. */
#ifndef GVGEN_PYTHON_PACKAGE_H
#define GVGEN_PYTHON_PACKAGE_H

#include "model/project.h"

#define PYTHON_NEEDS_KERNEL                                                                        \
    "--with=python calls kernels of the form that gvgen add writes, and this project has none"

bool python_is_on(const Project *project);
/* What follows `import`. */
const char *python_package(const Project *project);
/* What pip calls it. */
const char *python_distribution(const Project *project);
/* The name of a kernel's function there. */
const char *python_function(const char *kernel);
/* The names that such a function's parameters cannot have. */
Strings python_taken_parameters(void);

#endif
