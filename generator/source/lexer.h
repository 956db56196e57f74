/* Splits C, C++ and CUDA text into tokens, without comments or what lies under #if 0.
 * It takes any text from disk_text, and parses nothing. */
#ifndef GVGEN_LEXER_H
#define GVGEN_LEXER_H

#include "base/text.h"

typedef enum {
    TOKEN_WORD,
    TOKEN_STRING, /* a string, character or number; a plain string's text is what it holds */
    TOKEN_MARK, /* one character of punctuation, or <<< */
    TOKEN_INCLUDE, /* the text is the header's name */
    TOKEN_SYSTEM_INCLUDE,
    TOKEN_DEFINE, /* the text is the macro's name; its body follows, with in_directive set */
} TokenType;

typedef struct {
    TokenType type;
    const char *text;
    size_t line;
    int depth; /* of braces and parentheses, less those of namespaces and extern "C" */
    bool in_directive;
    bool conditional; /* under an #if other than a header guard */
    bool extern_c; /* inside extern "C" { } */
} Token;

typedef LIST(Token) Tokens;

/* The list lasts until the next call, and each token's text for good. */
Tokens lex(const char *text);
bool token_is(const Token *token, const char *text);

#endif
