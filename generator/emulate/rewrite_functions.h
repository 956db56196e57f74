/* Finds the functions' bodies, and which side runs each. */
#ifndef GVGEN_REWRITE_FUNCTIONS_H
#define GVGEN_REWRITE_FUNCTIONS_H

#include "emulate/rewrite_pieces.h"

typedef struct {
    Piece *head; /* where its declaration starts */
    Piece *body; /* the opening brace, which has a partner */
} Function;

typedef LIST(Function) Functions;

/* Those that are not inside another. Also tells each piece where it stands. */
Functions functions_find(Pieces pieces);
/* For a __device__ that makes a lambda or a local class's method one: marks its body. */
void function_mark_inner(Piece *qualifier);
/* Gives `device` the bodies that the host must run, where its own pass made them differently. */
void functions_merge(Functions device, Functions host);

#endif
