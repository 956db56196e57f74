/* Symbols from the text, for the units that could not be compiled. */
#ifndef GVGEN_GUESS_H
#define GVGEN_GUESS_H

#include "init/scan_state.h"

/* Also finds the headers that such units lack, and whether their device code crosses files. */
void guess_symbols(Scan *scan);

#endif
