/* Judges files that are to join a project, as init would have, had they been there. */
#ifndef GVGEN_NEW_FILES_H
#define GVGEN_NEW_FILES_H

#include "init/scan_state.h"

/* The scan's project has its targets, and its folder has been surveyed. Changes the project's
 * settings where the files need it, and returns what the targets are to gain. Fails, with the
 * reason for each, if any file cannot be built. */
Targets new_files_judge(Scan *scan, Strings paths);

#endif
