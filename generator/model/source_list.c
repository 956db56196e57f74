/* Reading has two steps. source_list_parse turns each word into an entry, which remembers where it
 * stands, so that plan/list_edit.c can change one line and keep the rest. source_list_targets then
 * turns entries into targets. What only the build tool could work out, such as a wildcard, marks
 * the list as `beyond` gvgen: it builds, but cannot move to another build system. */
#include "model/source_list.h"

#include <string.h>

#include "base/disk.h"
#include "base/endings.h"
#include "base/map.h"
#include "base/path.h"
#include "model/catalog.h"
#include "model/choice.h"
#include "model/list_syntax.h"
#include "model/project_path.h"

typedef struct {
    Strings variables[ROLE_COUNT]; /* glob patterns */
    Strings installing; /* variables whose programs are installed */
    const char *stubs; /* the folder of one-line files that stand for awkward ones; or NULL */
    bool uses_calls, names_only;
} Dialect;

typedef struct {
    SourceList list;
    Dialect own;
    LIST(Dialect) others;
    Map files; /* the statements of each NAME_SOURCES */
    Map used; /* those of them that a program or test has named */
} Reader;

const char *source_list_name(const char *build)
{
    return ini_get(choice_ini("build", build), "system", "source_list", "");
}

static Dialect dialect_of(const char *build)
{
    static const char *const keys[ROLE_COUNT] = {"sources", "programs",  "tests", "include_dirs",
                                                 "as_cuda", "installed", "own"};
    Ini ini = choice_ini("build", build);
    Dialect dialect = {.installing = ini_words(ini, "list", "installs"),
                       .stubs = ini_get(ini, "list", "stubs", NULL),
                       .uses_calls = equal(ini_get(ini, "list", "syntax", ""), "call"),
                       .names_only = means_true(ini_get(ini, "list", "names_only", ""))};
    for (Role role = 0; role < ROLE_COUNT; role++)
        dialect.variables[role] = ini_words(ini, "list", keys[role]);
    return dialect;
}

/* ROLE_COUNT if it has none. */
static Role role_in(const Dialect *dialect, const Statement *statement)
{
    if (!statement->variable)
        return ROLE_COUNT;
    Role role = 0;
    while (role < ROLE_COUNT && !path_matches(statement->variable, dialect->variables[role]))
        role++;
    return role;
}

/* A variable that the list goes on to read is a helper of the user's, whatever it is called. */
static Role role_in_others(const Reader *reader, const Statement *statement)
{
    EACH (Dialect, other, reader->others) {
        Role role = role_in(other, statement);
        if (role == ROLE_COUNT)
            continue;
        const char *text = reader->list.text;
        if (strstr(text, format("$(%s)", statement->variable)) ||
            strstr(text, format("${%s}", statement->variable)))
            break;
        return role;
    }
    return ROLE_COUNT;
}

static void mark_beyond(SourceList *list, const Statement *statement)
{
    const char *at = statement->start + strspn(statement->start, " \t");
    PUSH(&list->unread, statement->start);
    if (!list->beyond.file || at < list->beyond.at)
        list->beyond = (Place){list->file, list->text, at};
}

static bool is_plain(const char *word)
{
    return !strpbrk(word, "$*@");
}

/* Automake knows the suffixes in lower case, and .C. */
static bool has_odd_suffix(const char *path)
{
    const char *suffix = path_suffix(path);
    return !equal(suffix, lower(suffix)) && !equal(suffix, ".C");
}

/* A stub's last suffix gives the language: .stub/x.cpp.cu stands for x.cpp, as CUDA. */
static void add_file(Reader *reader, ListEntry entry, const ListWord *word)
{
    const char *stubs = reader->own.stubs;
    const char *path = path_clean(word->text);
    entry.at = word->at;
    entry.path = path;
    bool is_stub = stubs && starts_with(path, stubs);
    entry.stubbed = is_stub;
    if (is_stub)
        entry.path = substring(path, (size_t)(path_suffix(path) - path)) + strlen(stubs);
    else if (stubs && has_odd_suffix(path))
        entry.foreign = true;
    PUSH(&reader->list.entries, entry);
    if (is_stub && ends_with(path, ".cu") && !ends_with(entry.path, ".cu")) {
        entry.role = ROLE_AS_CUDA;
        PUSH(&reader->list.entries, entry);
    }
}

/* No build compiles a header. Any other file may have a rule of the user's. */
static void pass_over(SourceList *list, const Statement *statement, const char *word)
{
    if (is_plain(word) && is_header(word))
        PUSH(&list->unread, statement->start);
    else
        mark_beyond(list, statement);
}

static Statements files_of(Reader *reader, const char *name)
{
    Strings spellings = STRINGS(name, format("tests/%s", name));
    EACH (String, spelling, spellings) {
        const char *key = identifier(format("%s_SOURCES", *spelling));
        const Statements *found = map_get(&reader->files, key);
        if (found) {
            map_add(&reader->used, key);
            return *found;
        }
    }
    return (Statements){0};
}

/* Its NAME_SOURCES must start with =, and have _ for each - and . of the name. */
static bool suits_automake(Statements files)
{
    EACH (Statement, statement, files) {
        if (statement == files.items && !statement->assigns)
            return false;
        if (!equal(statement->variable, identifier(statement->variable)))
            return false;
    }
    return true;
}

/* The first of its files takes the name's role, and the others are its own. */
static void add_named(Reader *reader, ListEntry entry, const Statement *naming, const char *name)
{
    Statements statements = files_of(reader, name);
    entry.program = path_name(name);
    EACH (Statement, statement, statements) {
        if (statement->start == entry.end)
            entry.end = statement->end;
        if (statement->is_call != reader->own.uses_calls)
            entry.foreign = true;
    }
    if (reader->own.names_only && !suits_automake(statements))
        entry.foreign = true;
    size_t before = reader->list.entries.count;
    EACH (Statement, statement, statements) {
        entry.conditional = naming->conditional || statement->conditional;
        entry.own_start = statement->start;
        entry.own_end = statement->end;
        EACH (ListWord, word, statement->words) {
            if (!is_plain(word->text) || language_of(word->text) == LANGUAGE_NONE) {
                pass_over(&reader->list, statement, word->text);
                continue;
            }
            add_file(reader, entry, word);
            entry.role = ROLE_OWN;
        }
    }
    if (reader->list.entries.count == before)
        mark_beyond(&reader->list, naming);
}

static void add_word(Reader *reader, ListEntry entry, const Statement *statement,
                     const ListWord *word)
{
    bool is_executable = entry.role == ROLE_PROGRAM || entry.role == ROLE_TEST;
    entry.at = word->at;
    entry.path = word->text;
    if (entry.role == ROLE_INCLUDE || entry.role == ROLE_INSTALLED) {
        PUSH(&reader->list.entries, entry);
    } else if (language_of(word->text) != LANGUAGE_NONE) {
        if (is_executable && reader->own.names_only)
            entry.foreign = true;
        add_file(reader, entry, word);
    } else if (is_executable) {
        add_named(reader, entry, statement, word->text);
    } else {
        pass_over(&reader->list, statement, word->text);
    }
    if (path_matches(statement->variable, reader->own.installing)) {
        entry.role = ROLE_INSTALLED;
        PUSH(&reader->list.entries, entry);
    }
}

static void add_statement(Reader *reader, const Statement *statement)
{
    ListEntry entry = {.role = role_in(&reader->own, statement),
                       .start = statement->start,
                       .end = statement->end,
                       .conditional = statement->conditional,
                       .foreign = statement->is_call != reader->own.uses_calls};
    if (entry.role == ROLE_COUNT) {
        entry.role = role_in_others(reader, statement);
        entry.foreign = true;
    }
    if (entry.role == ROLE_COUNT)
        mark_beyond(&reader->list, statement);
    if (entry.role == ROLE_COUNT || entry.role == ROLE_OWN)
        return;
    if (statement->assigns && !entry.foreign)
        reader->list.settled[entry.role] = statement->end;
    EACH (ListWord, word, statement->words) {
        if (is_plain(word->text)) {
            add_word(reader, entry, statement, word);
        } else {
            mark_beyond(&reader->list, statement);
            entry.computed = true;
        }
    }
}

static bool is_compiled(const ListEntry *entry)
{
    return entry->role <= ROLE_TEST || entry->role == ROLE_OWN;
}

const char *source_list_object(const char *path, bool in_library)
{
    bool has_prefix = in_library && !ends_with(path, ".cu");
    return format("%d %.*s", has_prefix, (int)(path_suffix(path) - path), path);
}

/* A file needs a stub if its object would meet another's, or its folder a program. */
static void mark_meetings(SourceList *list)
{
    Map objects = {0};
    Map programs = {0};
    EACH (ListEntry, entry, list->entries) {
        if (entry->role == ROLE_PROGRAM && entry->program)
            map_add(&programs, entry->program);
        if (!is_compiled(entry) || entry->stubbed || entry->conditional)
            continue;
        const char *object = source_list_object(entry->path, entry->role == ROLE_SOURCE);
        push_unique(map_make(&objects, object, sizeof(Strings)), entry->path);
    }
    EACH (ListEntry, entry, list->entries) {
        if (!is_compiled(entry) || entry->stubbed || entry->conditional)
            continue;
        const char *object = source_list_object(entry->path, entry->role == ROLE_SOURCE);
        const Strings *twins = map_get(&objects, object);
        if (twins->count > 1 && !ends_with(entry->path, ".cu"))
            entry->foreign = true;
        if (map_get(&programs, substring(entry->path, strcspn(entry->path, "/"))))
            entry->foreign = true;
    }
}

SourceList source_list_parse(const char *build, const char *file, const char *text)
{
    static Map dialects; /* each edit of a list parses it afresh */
    static Strings builds;
    if (!builds.count) {
        builds = layer_names("build");
        EACH (String, each, builds)
            *(Dialect *)map_make(&dialects, *each, sizeof(Dialect)) = dialect_of(*each);
    }
    Reader reader = {.list = {.file = file, .text = text},
                     .own = *(Dialect *)map_get(&dialects, build)};
    EACH (String, other, builds)
        PUSH(&reader.others, *(Dialect *)map_get(&dialects, *other));

    Statements statements = list_statements(text);
    Statements own = {0};
    EACH (Statement, statement, statements)
        if (role_in(&reader.own, statement) == ROLE_OWN)
            PUSH(&own, *statement);
    EACH (Statement, statement, own) {
        Statements *same = map_make(&reader.files, identifier(statement->variable), sizeof *same);
        PUSH(same, *statement);
    }
    EACH (Statement, statement, statements)
        add_statement(&reader, statement);
    EACH (Statement, statement, own)
        if (!map_get(&reader.used, identifier(statement->variable)))
            mark_beyond(&reader.list, statement);
    if (reader.own.stubs)
        mark_meetings(&reader.list);
    return reader.list;
}

bool source_list_is_present(const char *build, const char *root)
{
    const char *path = path_join(root, source_list_name(build));
    if (disk_target_kind(path) != KIND_FILE)
        return false;
    path = disk_resolve(path);
    return path_within(path, root) != path;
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

/* `places` has each one's position, by its kind and name. */
static Target *executable_of(Targets *targets, Map *places, const ListEntry *entry,
                             const char *project_name)
{
    Target target = {entry->role == ROLE_TEST ? TARGET_TEST : TARGET_PROGRAM,
                     .name = entry->program};
    if (!target.name)
        target.name = target_usual_name(target.kind, entry->path, project_name);
    const char *key = format("%d %s %s", (int)target.kind, target.name, entry->path);
    if (!map_get(places, key)) {
        *(size_t *)map_make(places, key, sizeof(size_t)) = targets->executables.count;
        PUSH(&targets->executables, target);
    }
    return &targets->executables.items[*(size_t *)map_get(places, key)];
}

Targets source_list_targets(const SourceList *list, const char *project_name)
{
    Targets targets = {0};
    Map places = {0};
    Map seen[ROLE_COUNT] = {0};
    Target *current = NULL;
    EACH (ListEntry, entry, list->entries) {
        bool is_new = map_add(&seen[entry->role], entry->path);
        if (entry->role == ROLE_PROGRAM || entry->role == ROLE_TEST) {
            current = executable_of(&targets, &places, entry, project_name);
            push_unique(&current->sources, entry->path);
        } else if (entry->role == ROLE_OWN && current) {
            push_unique(&current->sources, entry->path);
        } else if (entry->role == ROLE_SOURCE && is_new) {
            PUSH(&targets.library.sources, entry->path);
        } else if (entry->role == ROLE_INCLUDE && is_new) {
            PUSH(&targets.library.include_dirs, entry->path);
        } else if (entry->role == ROLE_AS_CUDA && is_new) {
            PUSH(&targets.as_cuda, entry->path);
        }
    }
    EACH (Target, target, targets.executables)
        if (target->kind == TARGET_PROGRAM)
            target->installed = map_get(&seen[ROLE_INSTALLED], target->name) != NULL;
    return targets;
}

const char *source_list_path_problem(const char *build, const char *path)
{
    static const char *known, *refused; /* init asks about every file */
    if (!refused || known != build) {
        known = build;
        refused = ini_get(choice_ini("build", build), "list", "refuses", "");
    }
    if (!equal(printable(path), path) || strpbrk(path, "\t\n"))
        return "its path is not plain UTF-8 text";
    if (is_one_of(*path, "-+"))
        return format("its path starts with '%c'", *path);
    const char *found = strpbrk(path, refused);
    if (!found)
        return NULL;
    return *found == ' ' ? "its path holds a space" : format("its path holds '%c'", *found);
}
