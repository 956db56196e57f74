/* The `def` of a kernel's Python function, and of its stubs, in lines as a formatter breaks them.
 */
#ifndef GVGEN_PYTHON_DEFINITION_H
#define GVGEN_PYTHON_DEFINITION_H

#include "kernel/python_signature.h"

Strings python_definition(const char *name, const PythonSignature *python);
/* NumPy's types say what an array holds, and the other frameworks' do not. */
Strings python_numpy_stub(const char *name, const PythonSignature *python);
Strings python_other_stub(const char *name, const PythonSignature *python);

#endif
