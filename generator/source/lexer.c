/* One pass over the text, with two stacks: the open #ifs, and the open brackets. No macro is
 * expanded and no condition is worked out, beyond a bare 0, false or 1. So a branch is dead, and
 * gives no tokens; or taken, or a header guard, whose tokens are certain; or live, whose tokens are
 * marked `conditional`. Both sides of a live #if are read. The brackets give each token its depth,
 * where the braces of a namespace or of extern "C" do not count, nor do those in a directive. */
#include "source/lexer.h"

#include <string.h>

#include "base/map.h"

enum { DEEPEST = 256 };

typedef enum { BRANCH_LIVE, BRANCH_TAKEN, BRANCH_DEAD, BRANCH_GUARD } Branch;

typedef struct {
    const char *at;
    size_t line;
    Tokens tokens;
    bool in_directive;
    Branch branches[DEEPEST]; /* the open #ifs */
    int depth_at_if[DEEPEST];
    size_t ifs;
    char brackets[DEEPEST]; /* the open ones: { or (, or n for a namespace, C for extern "C" */
    size_t open;
} Lexer;

bool token_is(const Token *token, const char *text)
{
    return (token->type == TOKEN_WORD || token->type == TOKEN_MARK) && equal(token->text, text);
}

/* A word is kept once, however many times and in however many files it stands. */
static const char *intern(const char *start, size_t length)
{
    static Map known;
    static Buffer key;
    key.size = 0;
    buffer_add(&key, start, length);
    char *text = map_get(&known, key.bytes);
    if (!text) {
        text = substring(start, length);
        map_put(&known, text, text);
    }
    return text;
}

static void advance(Lexer *lexer, size_t length)
{
    for (; length && *lexer->at; length--)
        lexer->line += *lexer->at++ == '\n';
}

/* A backslash that joins two lines. */
static bool is_splice(const char *at)
{
    return starts_with(at, "\\\n");
}

/* In GBK a character's second byte can be a backslash, which does not continue the comment. */
static size_t line_comment_length(const char *at)
{
    const char *end = at;
    for (; *end && *end != '\n'; end++)
        if (is_splice(end) && (unsigned char)end[-1] < 0x80)
            end++;
    return (size_t)(end - at);
}

/* Up to the end of the first `closing`, or else of the text. */
static size_t length_through(const char *text, const char *closing)
{
    const char *end = strstr(text, closing);
    if (!end)
        return strlen(text);
    return (size_t)(end - text) + strlen(closing);
}

/* Stops at the end of a line. */
static void skip_blanks(Lexer *lexer)
{
    for (;;) {
        const char *at = lexer->at;
        if (starts_with(at, "/*"))
            advance(lexer, 2 + length_through(at + 2, "*/"));
        else if (starts_with(at, "//"))
            advance(lexer, line_comment_length(at));
        else if (is_splice(at))
            advance(lexer, 2);
        else if (is_one_of(*at, " \t\r\f\v"))
            lexer->at++;
        else
            return;
    }
}

static void add(Lexer *lexer, TokenType type, const char *text)
{
    Token token = {type, text, lexer->line, .in_directive = lexer->in_directive};
    for (size_t i = 0; i < lexer->ifs && i < DEEPEST; i++) {
        if (lexer->branches[i] == BRANCH_DEAD)
            return;
        if (lexer->branches[i] == BRANCH_LIVE)
            token.conditional = true;
    }
    for (size_t i = 0; i < lexer->open && i < DEEPEST; i++) {
        if (is_one_of(lexer->brackets[i], "{("))
            token.depth++;
        else if (lexer->brackets[i] == 'C')
            token.extern_c = true;
    }
    static Buffer room; /* each text's tokens take the place of the last one's */
    room.size = lexer->tokens.count * sizeof token;
    buffer_add(&room, &token, sizeof token);
    lexer->tokens = (Tokens){(Token *)(void *)room.bytes, lexer->tokens.count + 1};
}

static const char *take_word(Lexer *lexer)
{
    skip_blanks(lexer);
    const char *start = lexer->at;
    while (is_word_char(*lexer->at))
        lexer->at++;
    return intern(start, (size_t)(lexer->at - start));
}

static Branch branch_for(Lexer *lexer, const char *directive)
{
    if (equal(directive, "ifndef") && !lexer->tokens.count && !lexer->ifs)
        return BRANCH_GUARD;
    const char *value = ends_with(directive, "if") ? take_word(lexer) : "";
    skip_blanks(lexer);
    bool is_alone = *lexer->at == '\n' || !*lexer->at;
    if (!is_alone)
        return BRANCH_LIVE;
    if (equal(value, "0") || equal(value, "false"))
        return BRANCH_DEAD;
    if (equal(value, "1"))
        return BRANCH_TAKEN;
    return BRANCH_LIVE;
}

/* For the #else or #elif that ends a branch. */
static Branch branch_after(Lexer *lexer, Branch previous, const char *directive)
{
    if (previous == BRANCH_TAKEN)
        return BRANCH_DEAD;
    if (previous == BRANCH_DEAD && equal(directive, "else"))
        return BRANCH_TAKEN;
    return branch_for(lexer, directive);
}

/* Each branch starts from the brackets that were open at the #if, since only one is compiled. */
static void read_conditional(Lexer *lexer, const char *directive)
{
    size_t top = lexer->ifs - 1;
    if (starts_with(directive, "if")) {
        Branch branch = branch_for(lexer, directive);
        if (lexer->ifs < DEEPEST) {
            lexer->branches[lexer->ifs] = branch;
            lexer->depth_at_if[lexer->ifs] = (int)lexer->open;
        }
        lexer->ifs++;
    } else if (equal(directive, "endif")) {
        if (lexer->ifs)
            lexer->ifs--;
    } else if (top < DEEPEST && starts_with(directive, "el")) {
        lexer->branches[top] = branch_after(lexer, lexer->branches[top], directive);
        lexer->open = (size_t)lexer->depth_at_if[top];
    }
}

static void read_directive(Lexer *lexer)
{
    lexer->at++;
    lexer->in_directive = true;
    const char *directive = take_word(lexer);
    skip_blanks(lexer);
    if (equal(directive, "include") && is_one_of(*lexer->at, "\"<")) {
        size_t length = strcspn(lexer->at + 1, "\">\n");
        add(lexer, *lexer->at == '"' ? TOKEN_INCLUDE : TOKEN_SYSTEM_INCLUDE,
            substring(lexer->at + 1, length));
        lexer->at += 1 + length + is_one_of(lexer->at[1 + length], "\">");
    } else if (equal(directive, "define")) {
        add(lexer, TOKEN_DEFINE, take_word(lexer));
    } else {
        read_conditional(lexer, directive);
    }
}

/* An unclosed quote ends with its line. */
static void read_quoted(Lexer *lexer)
{
    const char *start = lexer->at;
    const char *end = start + 1;
    for (; *end && *end != *start && *end != '\n'; end++)
        if (*end == '\\' && end[1])
            end++;
    add(lexer, TOKEN_STRING, intern(start + 1, (size_t)(end - start - 1)));
    advance(lexer, (size_t)(end - start) + (*end == *start));
}

/* What closes the raw string that the word opens: )x" for R"x( and so on. NULL if it opens none. */
static const char *raw_string_closing(const char *word, const char *after)
{
    if (*after != '"' || !ends_with(word, "R") || strlen(word) > 3)
        return NULL;
    size_t fence = strcspn(after + 1, "(\n");
    if (fence > 16)
        return NULL;
    return format(")%.*s\"", (int)fence, after + 1);
}

static void read_word(Lexer *lexer)
{
    const char *word = take_word(lexer);
    const char *closing = raw_string_closing(word, lexer->at);
    if (closing) {
        add(lexer, TOKEN_STRING, "");
        advance(lexer, length_through(lexer->at, closing));
    } else if (is_digit(*word)) {
        while (is_word_char(*lexer->at) || is_one_of(*lexer->at, ".'"))
            lexer->at++;
        add(lexer, TOKEN_STRING, word);
    } else {
        add(lexer, TOKEN_WORD, word);
    }
}

static char kind_of_brace(const Tokens *tokens)
{
    size_t seen = 0;
    for (size_t i = tokens->count; i > 0 && seen < 12; i--) {
        const Token *token = &tokens->items[i - 1];
        if (token->in_directive)
            continue;
        seen++;
        if (seen == 1 && token->type == TOKEN_STRING && equal(token->text, "C"))
            return 'C';
        if (token_is(token, "namespace"))
            return 'n';
        if (token->type != TOKEN_WORD && !token_is(token, ":"))
            break;
    }
    return '{';
}

static void read_mark(Lexer *lexer)
{
    char mark = *lexer->at, kind = '(';
    size_t length = starts_with(lexer->at, "<<<") ? 3 : 1;
    size_t before = lexer->tokens.count;
    if (mark == '{')
        kind = kind_of_brace(&lexer->tokens);
    bool counts = !lexer->in_directive;
    size_t open = lexer->open;
    if (counts && is_one_of(mark, "})") && lexer->open)
        lexer->open--;
    add(lexer, TOKEN_MARK, intern(lexer->at, length));
    lexer->at += length;
    if (lexer->tokens.count == before) {
        lexer->open = open; /* it was under #if 0 */
    } else if (counts && is_one_of(mark, "{(")) {
        if (lexer->open < DEEPEST)
            lexer->brackets[lexer->open] = kind;
        lexer->open++;
    }
}

Tokens lex(const char *text)
{
    Lexer lexer = {.at = text, .line = 1};
    bool line_start = true;
    for (skip_blanks(&lexer); *lexer.at; skip_blanks(&lexer)) {
        char c = *lexer.at;
        if (c == '\n') {
            lexer.in_directive = false;
            advance(&lexer, 1);
        } else if (c == '#' && line_start) {
            read_directive(&lexer);
        } else if (c == '"' || c == '\'') {
            read_quoted(&lexer);
        } else if (is_word_char(c)) {
            read_word(&lexer);
        } else {
            read_mark(&lexer);
        }
        line_start = c == '\n';
    }
    return lexer.tokens;
}
