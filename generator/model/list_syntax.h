/* Splits a source list into statements, in Make's syntax or in CMake's. */
#ifndef GVGEN_LIST_SYNTAX_H
#define GVGEN_LIST_SYNTAX_H

#include "base/text.h"

typedef struct {
    const char *text, *at;
} ListWord;

typedef LIST(ListWord) ListWords;

typedef struct {
    const char *variable; /* the one that it gives words to; NULL for any other statement */
    ListWords words;
    const char *start, *end; /* whole lines */
    bool assigns; /* it replaces the variable's words, and does not add to them */
    bool conditional; /* inside an if */
    bool is_call; /* set(...) or list(APPEND ...), as CMake writes it */
} Statement;

typedef LIST(Statement) Statements;

Statements list_statements(const char *text);

#endif
