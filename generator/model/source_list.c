#include "model/source_list.h"

#include <string.h>

#include "base/disk.h"
#include "base/endings.h"
#include "base/map.h"
#include "base/path.h"
#include "model/choice.h"
#include "model/project_path.h"

#define STUBS ".stub/"

typedef struct {
    const char *text, *at;
} ListWord;

typedef LIST(ListWord) ListWords;

typedef struct {
    const char *variable; /* NULL unless it gives words to one of the list's variables */
    Role role;
    ListWords words;
    const char *start, *end;
    bool assigns, conditional;
} Statement;

typedef LIST(Statement) Statements;

const char *source_list_name(const char *build)
{
    return ini_get(choice_ini("build", build), "build", "source_list", "");
}

/* CMake's #[[ ]] can take several lines. */
static size_t comment_length(const char *at)
{
    const char *end = starts_with(at, "#[[") ? strstr(at, "]]") : NULL;
    return end ? (size_t)(end + 2 - at) : strcspn(at, "\n");
}

/* A statement ends with its line, unless that ends in a backslash or inside parentheses. */
static Statement read_statement(const char *at)
{
    Statement statement = {.start = at};
    for (int depth = 0; *at && (*at != '\n' || depth > 0);) {
        size_t length = 1;
        if (*at == '#') {
            length = comment_length(at);
        } else if (*at == '\\') {
            length += strspn(at + 1, " \t");
            length += at[length] == '\n';
        } else if (*at == '"') {
            length += strcspn(at + 1, "\"\n");
            PUSH(&statement.words, (ListWord){substring(at + 1, length - 1), at});
            length += at[length] == '"';
        } else if (*at == '(' || *at == ')') {
            depth += *at == '(' ? 1 : -1;
        } else if (!is_one_of(*at, WHITESPACE "+:?=;")) {
            length = strcspn(at, WHITESPACE "#\\\"()=;");
            length -= length > 1 && at[length] == '=' && is_one_of(at[length - 1], "+:?");
            PUSH(&statement.words, (ListWord){substring(at, length), at});
        }
        at += length;
    }
    statement.end = at + (*at == '\n');
    return statement;
}

/* The variable is among the first words: "SOURCES +=", "set(SOURCES" or "list(APPEND SOURCES". */
static size_t variable_index(ListWords words)
{
    if (equal_ignoring_case(words.items[0].text, "set"))
        return 1;
    if (words.count > 1 && equal_ignoring_case(words.items[0].text, "list") &&
        equal(words.items[1].text, "APPEND"))
        return 2;
    return 0;
}

static void find_variable(Statement *statement, const Strings variables[ROLE_COUNT])
{
    ListWords words = statement->words;
    size_t at = variable_index(words);
    for (Role role = 0; at < words.count && role < ROLE_COUNT; role++) {
        if (!statement->variable && path_matches(words.items[at].text, variables[role])) {
            statement->role = role;
            statement->variable = words.items[at].text;
            statement->words = (ListWords){words.items + at + 1, words.count - at - 1};
        }
    }
}

static bool assigns(Statement statement)
{
    const char *equals = statement.start + strcspn(statement.start, "=\n");
    return equal_ignoring_case(statement.words.items[0].text, "set") ||
           (*equals == '=' && equals[-1] != '+');
}

static Statements read_statements(Ini ini, const char *text)
{
    Strings variables[ROLE_COUNT], ifs = STRINGS("if", "ifeq", "ifneq", "ifdef", "ifndef");
    for (Role role = 0; role < ROLE_COUNT; role++)
        variables[role] = ini_words(ini, "list", role == ROLE_OWN ? "own" : role_variable(role));
    Statements statements = {0};
    int depth = 0;
    for (Statement statement = {.end = text}; *statement.end;) {
        statement = read_statement(statement.end);
        if (!statement.words.count)
            continue;
        const char *first = lower(statement.words.items[0].text);
        statement.conditional = depth > 0;
        statement.assigns = assigns(statement);
        depth += contains(ifs, first) - equal(first, "endif");
        find_variable(&statement, variables);
        PUSH(&statements, statement);
    }
    return statements;
}

static void mark_beyond(SourceList *list, const Statement *statement)
{
    const char *at = statement->start + strspn(statement->start, " \t");
    if (!list->beyond.file || at < list->beyond.at)
        list->beyond = (Place){list->file, list->text, at};
}

/* Automake compiles some files through a stub, whose last suffix gives the language. */
static void add_path(SourceList *list, ListEntry entry, const ListWord *written)
{
    const char *word = written->text;
    entry.at = written->at;
    const char *path = entry.source.role == ROLE_INCLUDE ? word : path_clean(word);
    bool is_stub = starts_with(path, STUBS) && language_of(path) != LANGUAGE_NONE;
    if (is_stub)
        path = substring(path + strlen(STUBS), (size_t)(path_suffix(path) - path) - strlen(STUBS));
    entry.source.path = path;
    PUSH(&list->entries, entry);
    entry.source = (Source){path, ROLE_AS_CUDA, NULL};
    if (is_stub && ends_with(word, ".cu") && !ends_with(path, ".cu"))
        PUSH(&list->entries, entry);
}

static bool is_plain(const char *word)
{
    return !strpbrk(word, "$*@");
}

/* The first of its files takes the name's role, and the others are the program's own. */
static void add_named(SourceList *list, Map *files, ListEntry entry, const Statement *naming,
                      const char *name)
{
    const Statements *found = map_get(files, identifier(format("%s_SOURCES", name)));
    Statements statements = found ? *found : (Statements){0};
    const char *main_file = NULL;
    entry.source.program = path_name(name);
    EACH (Statement, statement, statements)
        if (statement->start == entry.end)
            entry.end = statement->end;
    EACH (Statement, statement, statements) {
        entry.conditional = naming->conditional || statement->conditional;
        EACH (ListWord, word, statement->words) {
            if (main_file && equal(word->text, main_file))
                continue;
            if (!is_plain(word->text) || (main_file && naming->role == ROLE_TEST))
                mark_beyond(list, statement);
            if (!is_plain(word->text) || language_of(word->text) == LANGUAGE_NONE)
                continue;
            add_path(list, entry, word);
            if (!main_file)
                main_file = word->text;
            entry.source.role = ROLE_OWN;
        }
    }
    if (!main_file)
        mark_beyond(list, naming);
}

static void add_statement(SourceList *list, const Statement *statement, Map *files, Map *named)
{
    ListEntry entry = {.source.role = statement->role,
                       .start = statement->start,
                       .end = statement->end,
                       .conditional = statement->conditional};
    if (statement->assigns)
        list->settled[statement->role] = statement->end;
    EACH (ListWord, word, statement->words) {
        if (!is_plain(word->text)) {
            mark_beyond(list, statement);
            entry.computed = true;
        } else if (statement->role == ROLE_INCLUDE || language_of(word->text) != LANGUAGE_NONE) {
            add_path(list, entry, word);
        } else if (statement->role == ROLE_PROGRAM || statement->role == ROLE_TEST) {
            map_add(named, identifier(format("%s_SOURCES", word->text)));
            add_named(list, files, entry, statement, word->text);
        }
    }
}

SourceList source_list_parse(const char *build, const char *file, const char *text)
{
    SourceList list = {.file = file, .text = text};
    Statements statements = read_statements(choice_ini("build", build), text);
    Map files = {0}, named = {0};
    EACH (Statement, statement, statements) {
        if (statement->variable && statement->role == ROLE_OWN) {
            Statements *same = map_make(&files, identifier(statement->variable), sizeof *same);
            PUSH(same, *statement);
        }
    }
    EACH (Statement, statement, statements)
        if (statement->variable && statement->role != ROLE_OWN)
            add_statement(&list, statement, &files, &named);
    EACH (Statement, statement, statements)
        if (!statement->variable ||
            (statement->role == ROLE_OWN && !map_get(&named, identifier(statement->variable))))
            mark_beyond(&list, statement);
    return list;
}

SourceList source_list_load(const char *build, const char *root)
{
    const char *file = path_within(project_path_locate(disk_resolve(root), source_list_name(build)),
                                   disk_resolve("."));
    Buffer bytes;
    if (!disk_read(file, 16 * MEGABYTE, &bytes))
        fail("Restore it from version control, or correct 'build' in gvgen.ini.",
             "the source list '%s' is missing", file);
    if (is_binary(bytes))
        fail("Save it as UTF-8.", "'%s' is not plain text: it holds a NUL byte", file);
    if (equal(endings_of(bytes).line_end, "\r"))
        fail("Save it with LF or CRLF line endings.",
             "the lines of '%s' end in CR alone, which no build tool reads", file);
    Buffer plain = endings_plain(bytes);
    SourceList list = source_list_parse(build, file, buffer_string(&plain));
    list.bytes = bytes;
    return list;
}

Place source_list_conflict(const SourceList *list)
{
    Strings markers = STRINGS("<<<<<<< ", "||||||| ", "=======\n", ">>>>>>> ");
    EACH (String, marker, markers) {
        const char *line = find_line(list->text, *marker);
        if (line)
            return (Place){list->file, list->text, line};
    }
    return (Place){0};
}

SourceList source_list_read(const char *build, const char *root)
{
    SourceList list = source_list_load(build, root);
    Place conflict = source_list_conflict(&list);
    if (conflict.file)
        fail_at(conflict, CONFLICT_REMEDY " Nothing was changed.", "unresolved merge conflict");
    return list;
}

Sources source_list_sources(const SourceList *list)
{
    Sources sources = {0};
    Map seen = {0};
    EACH (ListEntry, entry, list->entries) {
        const Source *source = &entry->source;
        const char *program = source->program ? source->program : "";
        if (map_add(&seen, format("%d %s/%s", (int)source->role, program, source->path)))
            PUSH(&sources, *source);
    }
    return sources;
}

const char *source_list_path_problem(const char *build, const char *path)
{
    static const char *known, *refused;
    if (!refused || known != build)
        refused = ini_get(choice_ini("build", known = build), "list", "refuses", "");
    if (!equal(printable(path), path) || strpbrk(path, "\t\n"))
        return "its path is not plain UTF-8 text";
    if (is_one_of(*path, "-+"))
        return format("its path starts with '%c'", *path);
    const char *found = strpbrk(path, refused);
    if (!found)
        return NULL;
    return *found == ' ' ? "its path holds a space" : format("its path holds '%c'", *found);
}
