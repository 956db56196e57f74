/* A kernel's signature as Python sees it. */
#ifndef GVGEN_PYTHON_SIGNATURE_H
#define GVGEN_PYTHON_SIGNATURE_H

#include "kernel/size_sources.h"

typedef struct {
    Signature signature; /* with Python's names, at the same positions as C's */
    Parameters given; /* the scalars, and the arrays that are read */
    Parameters results; /* the arrays that are only written */
    SizeSources sources;
} PythonSignature;

/* A parameter with one of the `taken` names gets a _ after it. A lone result is called out. */
PythonSignature python_signature(const Signature *signature, Strings taken);
/* NumPy's name for the type on 64-bit Linux. It is only for docstrings and tests: the package
 * itself goes by what its compiler says. */
const char *python_dtype(CType type);
/* Of a scalar: bool, int or float. */
const char *python_type(CType type);

#endif
