/* The options that gvgen init and gvgen add source share. */
#ifndef GVGEN_SCAN_OPTIONS_H
#define GVGEN_SCAN_OPTIONS_H

#include "commands/options.h"
#include "init/scan_state.h"

/* Starts a scan with what --timeout says. */
Scan scan_options_start(const Arguments *arguments);
/* Takes in --define and --include, once the scan has its root and project. */
void scan_options_apply(const Arguments *arguments, Scan *scan);

#endif
