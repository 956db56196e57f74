/* Variables that are __shared__, __device__, __constant__ or __managed__. */
#ifndef GVGEN_REWRITE_VARIABLE_H
#define GVGEN_REWRITE_VARIABLE_H

#include "base/map.h"
#include "emulate/rewrite_pieces.h"

typedef struct {
    bool checked;
    uint64_t file_hash; /* tells this file's symbols from another's */
    size_t count;
    Map declared; /* the names that were declared extern */
    Buffer preamble; /* what must come first in the file, on one line */
} VariableRewriter;

typedef struct {
    Piece *end; /* the semicolon; NULL if no variable is declared there */
    const char *obstacle; /* what is not emulated; or NULL */
} RewrittenVariable;

/* `qualifier` is one of those words, or a static in device code. */
RewrittenVariable rewrite_variable(VariableRewriter *rewriter, Piece *qualifier);

#endif
