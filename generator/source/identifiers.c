#include "source/identifiers.h"

#include <string.h>

#include "base/disk.h"
#include "base/embedded.h"
#include "base/path.h"
#include "source/lexer.h"

static bool is_listed(const char *file, const char *name)
{
    const char *text = embedded_text(file);
    size_t length = strlen(name);
    const char *list = strstr(text, "\n\n") + 1;
    for (const char *at = strstr(list, name); at; at = strstr(at + 1, name))
        if (is_one_of(at[-1], " \n") && is_one_of(at[length], " \n"))
            return true;
    return false;
}

bool identifier_is_keyword(const char *name)
{
    return is_listed("generator/data/keywords.txt", name);
}

bool identifier_is_system(const char *name)
{
    return is_listed("generator/data/system-names.txt", name) ||
           path_matches(name, STRINGS("cuda[A-Z]*", "cu[A-Z]*", "CU[A-Za-z_]*", "make_*[1-4]*"));
}

/* An enum's constants are at file scope, though they stand inside its braces. */
static bool is_at_file_scope(const Token *token, bool in_enum)
{
    if (token->type == TOKEN_DEFINE)
        return true;
    if (token->type != TOKEN_WORD || token->in_directive)
        return false;
    return token->depth == 0 || (in_enum && token->depth == 1);
}

const char *identifier_find(const char *root, Strings files, const char *name)
{
    EACH (String, file, files) {
        const char *text = disk_text(path_join(root, *file));
        if (!strstr(text, name))
            continue;
        Tokens tokens = lex(text);
        bool in_enum = false;
        EACH (Token, token, tokens) {
            if (token_is(token, "enum"))
                in_enum = true;
            else if (token_is(token, "}") || token_is(token, ";"))
                in_enum = false;
            if (is_at_file_scope(token, in_enum) && equal(token->text, name))
                return format("%s:%zu", *file, token->line);
        }
    }
    return NULL;
}
