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
    for (const char *at = strstr(text, "\n\n"); (at = strstr(at + 1, name));)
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

const char *identifier_find(const char *root, Strings files, const char *name)
{
    EACH (String, file, files) {
        const char *text = disk_text(path_join(root, *file));
        Tokens tokens = lex(strstr(text, name) ? text : "");
        bool in_enum = false;
        EACH (Token, token, tokens) {
            in_enum = token_is(token, "enum") ||
                      (in_enum && !token_is(token, "}") && !token_is(token, ";"));
            bool at_file_scope =
                token->type == TOKEN_WORD && !token->in_directive && token->depth <= in_enum;
            if ((at_file_scope || token->type == TOKEN_DEFINE) && equal(token->text, name))
                return format("%s:%zu", *file, token->line);
        }
    }
    return NULL;
}
