#include "project/source_list.h"

#include <string.h>

#include "base/disk.h"
#include "base/path.h"
#include "project/choice.h"

typedef struct {
    Strings words;
    const char *start, *end;
} Statement;

const char *source_list_name(const char *build)
{
    return ini_get(choice_ini("build", build), "build", "source_list", "");
}

/* A statement ends with its line, unless that ends in a backslash or inside parentheses. */
static Statement read_statement(const char *at)
{
    Statement statement = {.start = at};
    for (int depth = 0; *at && (*at != '\n' || depth > 0);) {
        size_t length = 1;
        if (*at == '#') {
            length = strcspn(at, "\n");
        } else if (*at == '\\') {
            length += strspn(at + 1, " \t\r");
            length += at[length] == '\n';
        } else if (*at == '"') {
            length += strcspn(at + 1, "\"\n");
            PUSH(&statement.words, substring(at + 1, length - 1));
            length += at[length] == '"';
        } else if (*at == '(' || *at == ')') {
            depth += *at == '(' ? 1 : -1;
        } else if (!is_one_of(*at, WHITESPACE "+:?=;")) {
            length = strcspn(at, WHITESPACE "#\\\"()=;");
            length -= length > 1 && at[length] == '=' && is_one_of(at[length - 1], "+:?");
            PUSH(&statement.words, substring(at, length));
        }
        at += length;
    }
    statement.end = at + (*at == '\n');
    return statement;
}

/* The variable is among the first words: "SOURCES +=", "set(SOURCES" or "list(APPEND SOURCES". */
static bool find_role(const Strings patterns[ROLE_COUNT], Strings words, Role *role, size_t *next)
{
    static const Role order[] = {ROLE_SOURCE, ROLE_TEST, ROLE_PROGRAM};
    *next = equal_ignoring_case(words.items[0], "set") ? 1
            : words.count > 1 && equal_ignoring_case(words.items[0], "list") &&
                    equal(words.items[1], "APPEND")
                ? 2
                : 0;
    for (size_t i = 0; *next < words.count && i < COUNT(order); i++) {
        if (path_matches(words.items[*next], patterns[order[i]])) {
            *role = order[i];
            ++*next;
            return true;
        }
    }
    return false;
}

/* Returns whether the whole statement was understood. */
static bool add_entries(SourceList *list, Statement statement, Role role, size_t next)
{
    bool understood = true;
    for (size_t i = next; i < statement.words.count; i++) {
        const char *path = statement.words.items[i];
        if (strpbrk(path, "$*@"))
            understood = false;
        else if (language_of(path) != LANGUAGE_NONE)
            PUSH(&list->entries,
                 (ListEntry){{path_clean(path), role}, statement.start, statement.end});
    }
    return understood;
}

SourceList source_list_parse(const char *build, const char *file, const char *text)
{
    Ini ini = choice_ini("build", build);
    Strings patterns[ROLE_COUNT] = {ini_words(ini, "list", "source"),
                                    ini_words(ini, "list", "program"),
                                    ini_words(ini, "list", "test")};
    Strings implied = ini_words(ini, "list", "implied");
    SourceList list = {.file = file, .text = text};
    for (const char *at = skip_bom(text); *at;) {
        Statement statement = read_statement(at);
        Role role;
        size_t next;
        bool understood = !statement.words.count || contains(implied, statement.words.items[0]) ||
                          (find_role(patterns, statement.words, &role, &next) &&
                           add_entries(&list, statement, role, next));
        if (!understood && !list.beyond.file)
            list.beyond = (Place){file, text, at + strspn(at, " \t")};
        at = statement.end;
    }
    return list;
}

SourceList source_list_read(const char *build, const char *root)
{
    const char *file = path_within(path_join(root, source_list_name(build)), disk_resolve("."));
    Buffer text;
    if (!disk_read(file, 16 * MEGABYTE, &text))
        fail("Restore it from version control, or correct 'build' in gvgen.ini.",
             "the source list '%s' is missing", file);
    if (strlen(buffer_string(&text)) != text.size)
        fail("Save it as UTF-8.", "'%s' is not plain text: it holds a NUL byte", file);
    return source_list_parse(build, file, buffer_string(&text));
}

Sources source_list_sources(const SourceList *list)
{
    Sources sources = {0};
    EACH (ListEntry, entry, list->entries)
        PUSH(&sources, entry->source);
    return sources;
}
