/* Nothing is parsed. The tokens outside all brackets are read as a row of declarations, each ended
 * by a semicolon or a function's body. A word there is a declared name if the right mark follows:
 * ( for a function; { or : after struct and the like; and one of ; , = [ for a variable or a
 * typedef. Whatever follows a function's name or an = is passed over. */
#include "source/declared.h"

#include "source/identifiers.h"

typedef struct {
    bool is_static, is_extern, is_typedef, is_enum;
    bool is_named; /* its name has been seen, and the rest is parameters or a value */
    size_t function; /* one more than the index of its function's name; or zero */
    int angles; /* open in a template's parameters or arguments */
} Declaration;

static bool is_mark(const Token *token, const char *marks)
{
    return token->type == TOKEN_MARK && is_one_of(*token->text, marks);
}

static bool starts_type(const Token *token)
{
    return token_is(token, "struct") || token_is(token, "class") || token_is(token, "union") ||
           token_is(token, "enum") || token_is(token, "using");
}

/* With a blank one at each end, so that every other has two neighbours. */
static Tokens outside_directives(Tokens tokens, DeclaredNames *names)
{
    const Token blank = {TOKEN_STRING, .text = ""};
    Tokens code = {0};
    PUSH(&code, blank);
    EACH (Token, token, tokens) {
        if (token->type == TOKEN_DEFINE)
            PUSH(names, (Declared){token->text, .is_definition = true});
        else if (!token->in_directive)
            PUSH(&code, *token);
    }
    PUSH(&code, blank);
    return code;
}

static void read_keyword(Declaration *now, const Token *word)
{
    if (token_is(word, "static"))
        now->is_static = true;
    else if (token_is(word, "extern") && word[1].type != TOKEN_STRING)
        now->is_extern = true;
    else if (token_is(word, "typedef"))
        now->is_typedef = true;
    else if (token_is(word, "enum"))
        now->is_enum = true;
    else if (token_is(word, "main") || token_is(word, "operator"))
        now->is_named = true;
}

static void read_word(DeclaredNames *names, Declaration *now, const Token *word)
{
    const Token *before = word - 1;
    const Token *after = word + 1;
    if (now->is_named || now->angles || starts_with(word->text, "__"))
        return;
    if (identifier_is_keyword(word->text)) {
        read_keyword(now, word);
        return;
    }
    if (is_mark(before, ":~") || token_is(before, "namespace")) {
        now->is_named = is_mark(after, "(");
        return;
    }
    Declared name = {word->text, .is_linked = !now->is_static && !now->is_typedef};
    if (starts_type(before)) {
        if (is_mark(after, "{:=") && !is_mark(after + 1, ":"))
            PUSH(names, (Declared){word->text, .is_definition = true});
    } else if (is_mark(after, "(") && (before->type == TOKEN_WORD || is_mark(before, "*&>)"))) {
        name.is_function = true;
        PUSH(names, name);
        now->function = names->count;
        now->is_named = true;
    } else if (is_mark(after, ";,=[")) {
        name.is_definition = !now->is_extern;
        PUSH(names, name);
    }
}

static void read_mark(DeclaredNames *names, Declaration *now, const Token *mark)
{
    bool opens_scope = is_mark(mark, "{") && !mark[1].depth && !is_mark(mark + 1, "}");
    if (is_mark(mark, "{") && now->function)
        names->items[now->function - 1].is_definition = true;
    if (is_mark(mark, ";") || opens_scope || (is_mark(mark, "}") && now->is_named))
        *now = (Declaration){0};
    else if (is_mark(mark, "=") && !now->angles)
        now->is_named = true;
    else if (is_mark(mark, "<") && !now->is_named)
        now->angles++;
    else if (is_mark(mark, ">") && now->angles)
        now->angles--;
}

DeclaredNames declared_names(Tokens tokens)
{
    DeclaredNames names = {0};
    Tokens code = outside_directives(tokens, &names);
    Declaration now = {0};
    for (size_t i = 1; i + 1 < code.count; i++) {
        const Token *token = &code.items[i];
        bool is_word = token->type == TOKEN_WORD;
        bool is_in_enum = now.is_enum && !now.is_named && token->depth == 1;
        if (is_word && is_in_enum && is_mark(token - 1, "{,"))
            PUSH(&names, (Declared){token->text, .is_definition = true});
        else if (is_word && !token->depth)
            read_word(&names, &now, token);
        else if (!token->depth)
            read_mark(&names, &now, token);
    }
    return names;
}
