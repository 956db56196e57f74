#ifndef GVGEN_REWRITE_VECTORS_H
#define GVGEN_REWRITE_VECTORS_H

#include "emulate/rewrite_functions.h"

/* Has the function check the alignment of the pointers to float4 and its kin that it follows. */
void function_check_vectors(const Function *function);

#endif
