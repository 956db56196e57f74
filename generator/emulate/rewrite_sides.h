/* Makes one text of a file's two passes, with __CUDA_ARCH__ and without. */
#ifndef GVGEN_REWRITE_SIDES_H
#define GVGEN_REWRITE_SIDES_H

#include "emulate/rewrite.h"
#include "emulate/rewrite_pieces.h"

/* Edits `device` so that the host gets what its own pass made. Both have had all their other edits.
 * Adds to `result` an obstacle for each name that cannot serve both sides. */
void sides_merge(Pieces device, Pieces host, Rewritten *result);

#endif
