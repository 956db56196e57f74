/* Decides which files each program links. */
#ifndef GVGEN_LINKING_H
#define GVGEN_LINKING_H

#include "init/scan_state.h"

/* Makes a program of each main. A file that has no rival for its names, and needs only files like
 * itself, is `shared`, and the linker takes it where it is needed. The rest are a program's own. */
void linking_run(Scan *scan);

#endif
