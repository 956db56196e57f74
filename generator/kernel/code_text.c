#include "kernel/code_text.h"

#include <string.h>

enum { WIDTH = 100, INDENT = 4 };

static const char *string_end(const char *quote)
{
    const char *c = quote + 1;
    for (; *c && *c != *quote; c++)
        if (*c == '\\' && c[1])
            c++;
    return *c ? c + 1 : c;
}

const char *code_skip_text(const char *at)
{
    if (starts_with(at, "//") || starts_with(at, "#include"))
        return at + strcspn(at, "\n");
    if (starts_with(at, "/*")) {
        const char *close = strstr(at + 2, "*/");
        return close ? close + 2 : at + strlen(at);
    }
    if (is_one_of(*at, "\"'"))
        return string_end(at);
    return at;
}

const char *code_wrapped(const char *code)
{
    Buffer out = {0};
    const char *copied = code;
    const char *line = code; /* where the line starts, or what is left of it */
    const char *comma = NULL; /* the last one on the line so far */
    int indent = 0;
    ptrdiff_t room = WIDTH;
    for (const char *c = code; *c;) {
        const char *end = code_skip_text(c);
        bool is_comment = end > c && *c == '/';
        if (end == c)
            end++;
        if (comma && !is_comment && *c != '\n' && end - line > room) {
            buffer_add(&out, copied, (size_t)(comma + 1 - copied));
            buffer_printf(&out, "\n%*s", indent + INDENT, "");
            copied = comma + strlen(", ");
            line = copied;
            room = WIDTH - indent - INDENT;
            comma = NULL;
        }
        if (starts_with(c, ", ") && c[2] != '/')
            comma = c;
        if (*c == '\n') {
            line = end;
            indent = (int)strspn(line, " ");
            room = WIDTH;
            comma = NULL;
        }
        c = end;
    }
    buffer_text(&out, copied);
    return buffer_string(&out);
}
