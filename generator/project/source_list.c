#include "project/source_list.h"

#include <stdlib.h>
#include <string.h>

#include "base/disk.h"
#include "base/map.h"
#include "base/path.h"
#include "project/choice.h"
#include "project/plan.h"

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
static bool add_entries(SourceList *list, Strings paths, ListEntry entry)
{
    bool understood = true;
    EACH (String, path, paths) {
        entry.source.path = path_clean(*path);
        if (strpbrk(*path, "$*@"))
            understood = false;
        else if (language_of(*path) != LANGUAGE_NONE)
            PUSH(&list->entries, entry);
    }
    return understood;
}

static bool assigns(Statement statement)
{
    const char *equals = statement.start + strcspn(statement.start, "=\n");
    return equal_ignoring_case(statement.words.items[0], "set") ||
           (*equals == '=' && equals[-1] != '+');
}

SourceList source_list_parse(const char *build, const char *file, const char *text)
{
    Ini ini = choice_ini("build", build);
    Strings patterns[ROLE_COUNT] = {ini_words(ini, "list", "source"),
                                    ini_words(ini, "list", "program"),
                                    ini_words(ini, "list", "test")};
    Strings implied = ini_words(ini, "list", "implied"),
            ifs = STRINGS("if", "ifeq", "ifneq", "ifdef", "ifndef");
    SourceList list = {.file = file, .text = text};
    const char *opening = NULL; /* a line that belongs with the next statement */
    int depth = 0;
    for (Statement statement = {.end = skip_bom(text)}; *statement.end;) {
        statement = read_statement(statement.end);
        Strings words = statement.words;
        ListEntry entry = {.start = opening ? opening : statement.start,
                           .end = statement.end,
                           .conditional = depth > 0};
        bool is_implied = words.count && contains(implied, words.items[0]);
        opening = is_implied ? statement.start : NULL;
        if (!words.count || is_implied)
            continue;
        depth +=
            contains(ifs, lower(words.items[0])) - equal_ignoring_case(words.items[0], "endif");
        size_t next;
        bool is_list = find_role(patterns, words, &entry.source.role, &next);
        if (is_list && assigns(statement) &&
            contains(patterns[entry.source.role], words.items[next - 1]))
            list.settled[entry.source.role] = statement.end;
        if (!(is_list &&
              add_entries(&list, (Strings){words.items + next, words.count - next}, entry)) &&
            !list.beyond.file)
            list.beyond = (Place){file, text, statement.start + strspn(statement.start, " \t")};
    }
    return list;
}

SourceList source_list_read(const char *build, const char *root)
{
    const char *file =
        path_within(plan_locate(disk_resolve(root), source_list_name(build)), disk_resolve("."));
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

/* After the last line that sorts before it, so that a comment stays with the line below it. */
static const char *insertion_point(const SourceList *list, const Source *source)
{
    const char *point = NULL;
    EACH (ListEntry, entry, list->entries) {
        if (entry->source.role != source->role || entry->conditional)
            continue;
        if (strcmp(entry->source.path, source->path) < 0)
            point = entry->end;
        else if (!point)
            point = entry->start;
    }
    bool would_be_erased =
        point && list->settled[source->role] && point < list->settled[source->role];
    return point && !would_be_erased ? point : list->text + strlen(list->text);
}

static const char *line_for(const Renderer *renderer, const Source *source)
{
    static const char *const partials[ROLE_COUNT] = {"list-source", "list-program", "list-test"};
    value_set(renderer->variables, "entry", source_describe(source, renderer->variables));
    return render_text(renderer, format("{{#entry}}{{>%s}}{{/entry}}", partials[source->role]));
}

typedef struct {
    const char *point;
    Source source;
} Insertion;

static int compare_insertions(const void *a, const void *b)
{
    const Insertion *first = a, *second = b;
    if (first->point != second->point)
        return first->point < second->point ? -1 : 1;
    return strcmp(first->source.path, second->source.path);
}

const char *source_list_add(const SourceList *list, const Renderer *renderer, Sources sources)
{
    Map listed = {0};
    EACH (ListEntry, entry, list->entries)
        map_add(&listed, entry->source.path);
    LIST(Insertion) insertions = {0};
    EACH (Source, source, sources)
        if (map_add(&listed, source->path))
            PUSH(&insertions, (Insertion){insertion_point(list, source), *source});
    if (insertions.count)
        qsort(insertions.items, insertions.count, sizeof(Insertion), compare_insertions);

    const char *line_end = strstr(list->text, "\r\n") ? "\r\n" : "\n", *done = list->text;
    Buffer out = {0};
    EACH (Insertion, each, insertions) {
        buffer_add(&out, done, (size_t)(each->point - done));
        if (each->point > done && each->point > skip_bom(list->text) && each->point[-1] != '\n')
            buffer_text(&out, line_end);
        buffer_text(&out, replace_all(line_for(renderer, &each->source), "\n", line_end));
        done = each->point;
    }
    buffer_text(&out, done);
    return buffer_string(&out);
}

const char *source_list_remove(const SourceList *list, const char *path)
{
    EACH (ListEntry, entry, list->entries) {
        if (!equal(entry->source.path, path))
            continue;
        const char *start = entry->start, *end = entry->end, *word = strstr(start, path);
        EACH (ListEntry, other, list->entries)
            if (other != entry && other->start == entry->start && word)
                start = word, end = word + strlen(path);
        return format("%.*s%s", (int)(start - list->text), list->text, end);
    }
    return list->text;
}

const char *source_list_render(const Renderer *renderer, Sources sources)
{
    sources_describe(sources, renderer->variables);
    return render_partial(renderer, "source-list");
}

const char *source_list_path_problem(const char *build, const char *path)
{
    const char *refused = ini_get(choice_ini("build", build), "list", "refuses", "");
    if (!equal(printable(path), path) || strpbrk(path, "\t\n"))
        return "its path is not plain UTF-8 text";
    if (*path == '-')
        return "its path starts with '-'";
    const char *found = strpbrk(path, refused);
    if (!found)
        return NULL;
    return *found == ' ' ? "its path holds a space" : format("its path holds '%c'", *found);
}
