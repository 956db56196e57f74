/* Gives each program a name of its own, which the build system can use. */
#ifndef GVGEN_PROGRAM_NAMES_H
#define GVGEN_PROGRAM_NAMES_H

#include "init/scan_state.h"

void program_names_choose(Scan *scan);

#endif
