/* Gives each program a name of its own, which the build system can use. */
#ifndef GVGEN_NAMING_H
#define GVGEN_NAMING_H

#include "scan/model.h"

void naming_run(Scan *scan);

#endif
