/* The variables from which templates/binding writes a kernel's Python function. */
#ifndef GVGEN_PYTHON_FUNCTION_H
#define GVGEN_PYTHON_FUNCTION_H

#include "kernel/kernel.h"
#include "kernel/python_signature.h"
#include "template/value.h"

/* Adds them to the record. */
void python_describe_function(Value *record, const char *name, const Kernel *kernel,
                              const PythonSignature *python);

#endif
