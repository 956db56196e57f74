/* The global symbols of object files, from nm and c++filt. */
#ifndef GVGEN_SYMBOLS_H
#define GVGEN_SYMBOLS_H

#include "base/text.h"

typedef struct {
    const char *name;
    char type; /* nm's letter */
} Symbol;

typedef LIST(Symbol) Symbols;

Symbols symbols_read(const char *object);
/* Empty if the file is not a shared library. */
Symbols symbols_exported(const char *library);
bool symbol_is_needed(const Symbol *symbol);
bool symbol_is_defined(const Symbol *symbol);
bool symbols_define(Symbols symbols, const char *name);
bool symbols_need(Symbols symbols, const char *name);
/* Each name as source code spells it. A name that is not mangled stays as it is. */
Strings symbols_demangle(Strings names);
/* f for _Z1fi, the symbol of a plain C++ function f; NULL for any other. */
const char *symbol_function_name(const char *mangled);

#endif
