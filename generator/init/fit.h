/* What new files need because their project is one that gvgen new wrote: its release build turns
 * assert off, and it builds without CUDA too. */
#ifndef GVGEN_FIT_H
#define GVGEN_FIT_H

#include "init/symbol_graph.h"

/* Gives -UNDEBUG, under [flags], to each new file of a test that checks with assert. */
void fit_keep_asserts(Scan *scan, const Targets *more);
/* Adds a note for each new host file that a build with CUDA off would stumble on. */
void fit_note_cuda_needs(const Graph *graph, const Targets *more);

#endif
