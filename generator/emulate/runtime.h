/* The emulator's own headers and runtime, which gvgen carries as text. */
#ifndef GVGEN_RUNTIME_H
#define GVGEN_RUNTIME_H

#include "emulate/tools.h"

/* Puts them in tools_emulator, unless they are there. Returns a key that changes when they do. */
const char *runtime_unpack(const Tools *tools);
/* The one object that programs link. It is made once for each mode and compiler, and holds no path,
 * so the output folder can be copied elsewhere. */
const char *runtime_object(const Tools *tools);
/* Every word of the headers. */
Strings runtime_names(void);

#endif
