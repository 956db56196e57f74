/* Reads a folder of sources, and decides how to build it. It writes nothing there. */
#ifndef GVGEN_SCAN_H
#define GVGEN_SCAN_H

#include "init/scan_state.h"
#include "model/sources.h"

/* Needs the root, the project, and what the user gave, and that survey_folder has run. Changes the
 * project's settings, and returns its source list: empty if nothing can be built. */
Sources scan_run(Scan *scan);

#endif
