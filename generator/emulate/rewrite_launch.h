#ifndef GVGEN_REWRITE_LAUNCH_H
#define GVGEN_REWRITE_LAUNCH_H

#include "emulate/rewrite_pieces.h"

/* Rewrites a launch if its <<<, or its cudaLaunchKernel, is at that piece. */
void rewrite_launch(Piece *piece);

#endif
