/* Preprocessed text as tokens that can be edited. Printing keeps all that lies between them, so the
 * compiler's line numbers stay true as long as no edit has a newline. */
#ifndef GVGEN_REWRITE_PIECES_H
#define GVGEN_REWRITE_PIECES_H

#include "base/text.h"
#include "emulate/rewrite_packing.h"

typedef struct {
    const char *spelling; /* as its line marker has it, with the quotes */
    bool is_system;
} Origin;

typedef enum { PIECE_END, PIECE_WORD, PIECE_LITERAL, PIECE_MARK } PieceType;

/* A list of these starts and ends with a PIECE_END, so any other has a neighbour on each side. */
typedef struct Piece {
    PieceType type;
    bool on_device; /* in the body of a kernel, or of a function that kernels can call */
    bool on_host; /* in the body of a function that the host can call */
    bool in_namespace; /* not in a function or class */
    bool is_global; /* not in a namespace either */
    const char *start;
    size_t length, line;
    const Origin *origin;
    const Packing *packing;
    struct Piece *partner; /* a bracket's other half; NULL if it has none */
    const char *before, *instead; /* edits; or NULL */
    Buffer *after; /* another, which can be added to often; or NULL */
    struct Piece *through; /* the last that `instead` replaces, with all between; or NULL */
} Piece;

typedef struct {
    Piece *first, *last; /* the two ends */
} Pieces;

typedef struct {
    const char *name; /* as the #include has it, less the brackets or quotes */
    const Origin *origin;
} SystemInclude;

typedef LIST(SystemInclude) SystemIncludes;

Pieces pieces_of(const char *preprocessed);
/* The files that the line markers name, less system headers. */
Strings pieces_own_files(const char *preprocessed);
/* The system headers that those files enter, in text that was preprocessed with -dI. */
SystemIncludes pieces_system_includes(const char *preprocessed);
const char *origin_file(const Origin *origin);

bool piece_is(const Piece *piece, const char *text);
/* `choices` are parted by spaces. */
bool piece_is_any(const Piece *piece, const char *choices);
const char *piece_text(const Piece *piece);
/* The next one, or for an opening bracket the one after its partner. */
Piece *piece_after(Piece *piece);
/* The > of template arguments that start at `open`, or NULL if it is no such thing. */
Piece *piece_closing_angle(Piece *open);
/* The first of `choices` from `first` up to `end`, outside brackets; or NULL. */
Piece *pieces_find(Piece *first, const Piece *end, const char *choices);
/* Whether it is a word such as __attribute__, whose parentheses belong to no declarator. */
bool piece_is_attribute(const Piece *piece);

void piece_prepend(Piece *piece, const char *text);
void piece_append(Piece *piece, const char *text);
/* Erases them, and returns their text on one line. */
const char *pieces_cut(Piece *first, const Piece *last);
/* With their edits. */
void pieces_print(Buffer *out, const Piece *first, const Piece *last);

#endif
