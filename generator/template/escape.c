#include "template/escape.h"

#include <string.h>

#include "base/ini.h"

/* Inside a C string's quotes. The second ? of a pair is escaped, since ??/ is a trigraph. */
static const char *for_c(const char *text)
{
    Buffer out = {0};
    for (const char *c = text; *c; c++) {
        if (*c == '"' || *c == '\\' || (*c == '?' && c > text && c[-1] == '?'))
            buffer_printf(&out, "\\%c", *c);
        else if ((unsigned char)*c < ' ')
            buffer_printf(&out, "\\%03o", (unsigned)*c);
        else
            buffer_char(&out, *c);
    }
    return buffer_string(&out);
}

/* Inside a C block comment, which has no escapes: a space parts what would end or nest it. */
static const char *for_comment(const char *text)
{
    text = replace_all(replace_all(text, "*/", "* /"), "/*", "/ *");
    return replace_all(text, "?\?", "? ?");
}

/* Inside a CMake quoted argument. */
static const char *for_cmake(const char *text)
{
    Buffer out = {0};
    for (const char *c = text; *c; c++) {
        if (is_one_of(*c, "\\\"") || (*c == '$' && strchr(c, '{')))
            buffer_char(&out, '\\');
        buffer_char(&out, *c);
    }
    return buffer_string(&out);
}

/* Inside m4's [quotes] in configure.ac, by Autoconf's quadrigraphs. */
static const char *for_m4(const char *text)
{
    static const char specials[] = "@[]$#";
    static const char *const forms[] = {"@@&t@", "@<:@", "@:>@", "@S|@", "@%:@"};
    Buffer out = {0};
    for (const char *c = text; *c; c++) {
        const char *special = strchr(specials, *c);
        if (special)
            buffer_text(&out, forms[special - specials]);
        else
            buffer_char(&out, *c);
    }
    return buffer_string(&out);
}

/* As the value of a Make variable. $() is nothing, and keeps a backslash from acting. */
static const char *for_make(const char *text)
{
    text = replace_all(replace_all(text, "$", "$$"), "\\", "\\$()");
    return replace_all(replace_all(text, "#", "\\#"), "\n", " ");
}

/* The same in Makefile.am, where configure would replace @NAME@. */
static const char *for_automake(const char *text)
{
    return replace_all(for_make(text), "@", "@$()");
}

/* As one word of a SHELL: option, inside a CMake generator expression. */
static const char *for_cmake_option(const char *text)
{
    Buffer out = {0};
    for (const char *c = text; *c; c++) {
        if (is_one_of(*c, " \t\"'\\;<"))
            buffer_char(&out, '\\');
        if (*c == '>')
            buffer_text(&out, "$<ANGLE-R>");
        else if (*c == ';')
            buffer_text(&out, "$<SEMICOLON>");
        else
            buffer_char(&out, *c);
    }
    return buffer_string(&out);
}

/* A glob pattern as a regular expression that matches the same. */
static const char *for_regex(const char *text)
{
    Buffer out = {0};
    for (const char *c = text; *c; c++) {
        const char *set_end = *c == '[' ? strchr(c, ']') : NULL;
        if (set_end) {
            buffer_text(&out, replace_all(substring(c, (size_t)(set_end + 1 - c)), "[!", "[^"));
            c = set_end;
        } else if (*c == '*') {
            buffer_text(&out, ".*");
        } else if (*c == '?') {
            buffer_char(&out, '.');
        } else {
            buffer_printf(&out, "%s%c", is_one_of(*c, "\\^$.|+()[]") ? "\\" : "", *c);
        }
    }
    return buffer_string(&out);
}

/* Inside double quotes in JSON or YAML. */
static const char *for_json(const char *text)
{
    Buffer out = {0};
    while (*text) {
        size_t length = utf8_length(text);
        if (!length)
            buffer_text(&out, "\\ufffd");
        else if (*text == '\n')
            buffer_text(&out, "\\n");
        else if (is_unprintable(text))
            buffer_printf(&out, "\\u%04x", (unsigned char)text[length - 1]);
        else if (is_one_of(*text, "\\\""))
            buffer_printf(&out, "\\%c", *text);
        else
            buffer_add(&out, text, length);
        text += length ? length : 1;
    }
    return buffer_string(&out);
}

static bool starts_markdown_block(const char *text, const char *c)
{
    bool before_space = c[1] == ' ' || c[1] == '\0';
    if (c > text)
        return is_one_of(*c, ".)") && before_space && text + strspn(text, DIGITS) == c;
    return is_one_of(*c, "#>") || (is_one_of(*c, "-+*") && (before_space || c[1] == *c));
}

static bool is_email_in_brackets(const char *c)
{
    size_t length = strcspn(c, " >");
    return c[length] == '>' && memchr(c, '@', length) && !strpbrk(substring(c, length), "\"'/=");
}

static bool acts_in_markdown(const char *text, const char *c)
{
    switch (*c) {
    case '\\':
        return c[1] > ' ' && !is_letter(c[1]) && !is_digit(c[1]);
    case '<':
        return (is_letter(c[1]) || is_one_of(c[1], "/!?")) && !is_email_in_brackets(c);
    case '&':
        return c[1] != ';' && c[strcspn(c, " ;")] == ';';
    case ']':
        return is_one_of(c[1], "(:");
    case '_':
        if (c > text && is_word_char(c[-1]) && c[-1] != '_' && is_word_char(c[1]) && c[1] != '_')
            return false;
        return strchr(text, *c) != strrchr(text, *c);
    default:
        return is_one_of(*c, "*`~") && strchr(text, *c) != strrchr(text, *c);
    }
}

/* In a Markdown paragraph. Only what would act is escaped, so the file reads well unrendered. */
static const char *for_markdown(const char *text)
{
    Buffer out = {0};
    for (const char *c = text; *c; c++) {
        if (starts_markdown_block(text, c) || acts_in_markdown(text, c))
            buffer_char(&out, '\\');
        buffer_char(&out, *c);
    }
    return buffer_string(&out);
}

/* A .pc.in file is read by two tools, and neither has an escape for these. */
static const char *for_pkgconfig(const char *text)
{
    return strpbrk(text, "$@#\\\r\n") ? "" : text;
}

static const char *for_identifier(const char *text)
{
    return identifier(text);
}

static const char *for_upper(const char *text)
{
    return upper(text);
}

static const char *for_lower(const char *text)
{
    return lower(text);
}

/* In the text of a man page. */
static const char *for_roff(const char *text)
{
    text = replace_all(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
    return format("%s%s", *text == '.' ? "\\&" : "", replace_all(text, "\n.", "\n\\&."));
}

static const struct {
    const char *name;
    const char *(*escape)(const char *text);
} destinations[] = {
    {"c", for_c},
    {"comment", for_comment},
    {"cmake", for_cmake},
    {"m4", for_m4},
    {"make", for_make},
    {"shell", shell_word},
    {"json", for_json},
    {"yaml", for_json},
    {"ini", ini_quote},
    {"markdown", for_markdown},
    {"upper", for_upper},
    {"identifier", for_identifier},
    {"lower", for_lower},
    {"pkgconfig", for_pkgconfig},
    {"roff", for_roff},
    {"automake", for_automake},
    {"cmake_option", for_cmake_option},
    {"regex", for_regex},
};

const char *escape_for(const char *destination, const char *text)
{
    for (size_t i = 0; i < COUNT(destinations); i++)
        if (equal(destinations[i].name, destination))
            return destinations[i].escape(text);
    return NULL;
}

Strings escape_destinations(void)
{
    Strings names = {0};
    for (size_t i = 0; i < COUNT(destinations); i++)
        PUSH(&names, destinations[i].name);
    return names;
}
