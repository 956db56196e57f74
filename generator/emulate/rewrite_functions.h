/* Finds the functions' bodies, and which side runs each. */
#ifndef GVGEN_REWRITE_FUNCTIONS_H
#define GVGEN_REWRITE_FUNCTIONS_H

#include "emulate/rewrite_pieces.h"

typedef struct {
    Piece *head; /* where its declaration starts */
    Piece *body; /* the opening brace, which has a partner */
} Function;

typedef LIST(Function) Functions;

typedef enum { OPENS_LINKAGE, OPENS_NAMESPACE, OPENS_CLASS, OPENS_VALUE, OPENS_BODY } Opening;

/* For a brace outside functions, in the declaration that starts at `first`. */
Opening brace_opens(Piece *first, const Piece *brace);
/* Those that are not inside another. Also tells each piece where it stands. */
Functions functions_find(Pieces pieces);
/* For a __device__ that makes a lambda or a local class's method one: marks its body. */
void function_mark_inner(Piece *qualifier);

#endif
