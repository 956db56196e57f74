/* Compiles the units as the build will, to learn their symbols and what stops them. */
#ifndef GVGEN_TRIAL_H
#define GVGEN_TRIAL_H

#include "init/scan_state.h"

/* Tries the remedies in data/init.ini too. A unit that no compiler here can take becomes `guessed`.
 */
void trial_run(Scan *scan);

#endif
