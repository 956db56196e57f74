/* The variables from which templates/binding writes a kernel's pytest tests. */
#ifndef GVGEN_PYTHON_TEST_H
#define GVGEN_PYTHON_TEST_H

#include "kernel/kernel.h"
#include "kernel/python_signature.h"
#include "template/value.h"

/* Adds them to the record. */
void python_describe_test(Value *record, const Kernel *kernel, const PythonSignature *python);

#endif
