/* What the program's own files declare outside functions' bodies, in order. */
#ifndef GVGEN_REWRITE_OUTLINE_H
#define GVGEN_REWRITE_OUTLINE_H

#include "emulate/rewrite_pieces.h"

typedef enum {
    ENTRY_FUNCTION, /* defined, or only declared */
    ENTRY_VARIABLE,
    ENTRY_FIELD,
    ENTRY_CONSTANT, /* or a type: what takes effect only where its name is written */
} EntryKind;

/* A class or a namespace is an entry up to its opening brace, then those inside, and then one that
 * starts at its closing brace. */
typedef struct Entry {
    EntryKind kind;
    Piece *first, *last;
    Piece *parameters, *body; /* a function's opening brackets; or NULL */
    struct Entry *scope; /* what opened the class or namespace around it; or NULL */
    struct Entry *twin; /* the same in the other pass; or NULL */
    Strings names; /* those that it declares; none for an operator */
    const char *key; /* from its scope and its words, less the body and the qualifiers */
    bool opens_class;
    bool is_device_only;
    bool is_split; /* the two passes give it different meanings */
} Entry;

typedef LIST(Entry *) Outline;

Outline outline_of(Pieces pieces);
bool entry_closes(const Entry *entry, const Entry *opener);

#endif
