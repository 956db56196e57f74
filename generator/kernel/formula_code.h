/* A formula as statements that are both C and CUDA. */
#ifndef GVGEN_FORMULA_CODE_H
#define GVGEN_FORMULA_CODE_H

#include "kernel/formula.h"

typedef struct {
    const char *text; /* indented from the function's body */
    bool is_marked; /* for the user to change */
} CodeLine;

typedef LIST(CodeLine) CodeLines;

/* What one thread does, once the variable that formula_thread_name gives holds its number. */
CodeLines formula_kernel_lines(const Formula *formula);
const char *formula_thread_name(const Formula *formula);
/* The same in loops over the result. */
CodeLines formula_cpu_lines(const Formula *formula);

#endif
