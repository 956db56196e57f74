#ifndef GVGEN_REWRITE_LOCALS_H
#define GVGEN_REWRITE_LOCALS_H

#include "emulate/rewrite_functions.h"

/* Puts unused room around each local array that the function uses as a pointer. */
void function_guard_locals(const Function *function);

#endif
