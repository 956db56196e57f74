/* The names that a file gives at file scope. */
#ifndef GVGEN_DECLARED_H
#define GVGEN_DECLARED_H

#include "source/lexer.h"

typedef struct {
    const char *name;
    bool is_function;
    bool is_definition; /* not a prototype or an extern */
    bool is_linked; /* a function or variable that is not static */
} Declared;

typedef LIST(Declared) DeclaredNames;

/* Functions, variables, types, enums' constants and macros. No member of a class is among them. */
DeclaredNames declared_names(Tokens tokens);

#endif
