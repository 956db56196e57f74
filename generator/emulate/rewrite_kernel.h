#ifndef GVGEN_REWRITE_KERNEL_H
#define GVGEN_REWRITE_KERNEL_H

#include "emulate/rewrite.h"
#include "emulate/rewrite_functions.h"

/* If it is a kernel, makes its body a closure that it hands to the runtime. */
void function_rewrite_kernel(const Function *function, RewriteOptions options);

#endif
