/* The types that a kernel's parameter can have: C's arithmetic ones, and those of <stdint.h>. */
#ifndef GVGEN_C_TYPE_H
#define GVGEN_C_TYPE_H

#include "base/text.h"

typedef enum {
    FAMILY_BOOL,
    FAMILY_NARROW, /* an integer that C widens to int before it computes */
    FAMILY_INTEGER,
    FAMILY_FLOATING,
} Family;

typedef struct {
    const char *spelling; /* as it was typed */
    const char *id; /* the same for every spelling of the type */
    Family family;
    bool is_unsigned;
    size_t safe_limit; /* a value that it holds on every platform; at most INT_MAX */
    const char *header; /* that declares it, beside <stddef.h>; or NULL */
} CType;

/* Whether the word is one of C's own, such as long, of which a type can have several. */
bool c_type_is_specifier(const char *word);
/* Returns false if the words are no such type. */
bool c_type_from(Strings words, CType *type);
CType c_type_named(const char *name);
/* The types of one word, for suggestions. */
Strings c_type_names(void);

#endif
