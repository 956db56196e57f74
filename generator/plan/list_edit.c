/* An edit is a set of splices into the list's text, which is then parsed afresh. New lines come
 * from the same partials as a new list's. To change what a line says, its statement is taken out,
 * and all that the list then lacks is entered again. */
#include "plan/list_edit.h"

#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "model/list_syntax.h"
#include "plan/target_variables.h"

/* The text from `start` to `end` gives way to `text`. */
typedef struct {
    const char *start, *end, *text;
    const char *key; /* orders those at one place */
} Splice;

typedef LIST(Splice) Splices;

static int compare_splices(const void *a, const void *b)
{
    const Splice *first = a, *second = b;
    if (first->start != second->start)
        return first->start < second->start ? -1 : 1;
    return strcmp(first->key, second->key);
}

/* Of two that overlap, the first counts. */
static SourceList spliced(const SourceList *list, const char *build, Splices splices)
{
    if (!splices.count)
        return *list;
    qsort(splices.items, splices.count, sizeof(Splice), compare_splices);
    const char *done = list->text;
    Buffer out = {0};
    EACH (Splice, splice, splices) {
        if (splice->start < done)
            continue;
        buffer_add(&out, done, (size_t)(splice->start - done));
        if (*splice->text && out.size && out.bytes[out.size - 1] != '\n')
            buffer_char(&out, '\n');
        buffer_text(&out, splice->text);
        done = splice->end;
    }
    buffer_text(&out, done);
    SourceList edited = source_list_parse(build, list->file, buffer_string(&out));
    edited.bytes = list->bytes;
    return edited;
}

/* Whole statements go, and their comments stay. */
static Splice erasure(const char *start, const char *end)
{
    Buffer comments = {0};
    Strings lines = split_lines(substring(start, (size_t)(end - start)));
    EACH (String, line, lines)
        if (strchr(*line, '#'))
            buffer_printf(&comments, "%s\n", strchr(*line, '#'));
    return (Splice){start, end, buffer_string(&comments), ""};
}

static const char *blanks_before(const char *text, const char *at)
{
    while (at > text && is_one_of(at[-1], " \t"))
        at--;
    return at;
}

static bool has_comment_before(const char *text, const char *line_end)
{
    for (const char *c = line_end; c > text && c[-1] != '\n'; c--)
        if (c[-1] == '#')
            return true;
    return false;
}

/* A word takes the space before it along, even a line break, so that no backslash is left with
 * nothing after it. But lines are not joined where either has a comment. */
static const char *without_word(const char *text, size_t offset, const ListWord *word)
{
    const char *start = blanks_before(text, text + offset);
    const char *end = text + offset + strlen(word->text);
    if (*word->at == '"')
        end += 1 + (end[1] == '"');
    const char *next = end + strspn(end, " \t");
    bool starts_line = start > text && start[-1] == '\n';
    if (starts_line && (*next == '#' || has_comment_before(text, start - 1))) {
        if (*next == '\n')
            return format("%.*s%s", (int)(start - text), text, next + 1);
        return format("%.*s%s", (int)offset, text, next);
    }
    if (starts_line) {
        start = blanks_before(text, start - 1);
        if (start > text && start[-1] == '\\')
            start = blanks_before(text, start - 1);
    }
    return format("%.*s%s", (int)(start - text), text, end);
}

/* What is to go from a list. */
typedef struct {
    Strings words; /* where each stands in the list's text */
    Map variables; /* NAME_SOURCES, of the programs that go */
} Cuts;

static bool is_cut(const Cuts *cuts, const ListWord *word)
{
    EACH (String, at, cuts->words)
        if (*at == word->at)
            return true;
    return false;
}

/* A statement that is left with no words goes, unless later ones add to what it starts. */
static Splice shortened(const Statement *statement, const Cuts *cuts)
{
    if (map_get(&cuts->variables, identifier(statement->variable)))
        return erasure(statement->start, statement->end);
    const char *text = substring(statement->start, (size_t)(statement->end - statement->start));
    size_t left = statement->words.count;
    for (size_t i = statement->words.count; i > 0; i--) {
        const ListWord *word = &statement->words.items[i - 1];
        if (is_cut(cuts, word)) {
            text = without_word(text, (size_t)(word->at - statement->start), word);
            left--;
        }
    }
    if (!left && statement->words.count && !statement->assigns)
        return erasure(statement->start, statement->end);
    return (Splice){statement->start, statement->end, text, ""};
}

static SourceList with_cuts(const SourceList *list, const char *build, const Cuts *cuts)
{
    Splices splices = {0};
    Statements statements = list_statements(list->text);
    EACH (Statement, statement, statements)
        if (statement->variable)
            PUSH(&splices, shortened(statement, cuts));
    return spliced(list, build, splices);
}

/* `entry` is the first file of a program or test that is listed by its name. */
static void cut_name(Cuts *cuts, Statements statements, const ListEntry *entry)
{
    EACH (Statement, statement, statements) {
        if (statement->start == entry->own_start)
            map_add(&cuts->variables, identifier(statement->variable));
        if (statement->start != entry->start)
            continue;
        EACH (ListWord, word, statement->words)
            if (equal(path_name(word->text), entry->program))
                PUSH(&cuts->words, word->at);
    }
}

static bool is_main_of(const ListEntry *entry, const Target *target, const char *project_name)
{
    Role role = target->kind == TARGET_TEST ? ROLE_TEST : ROLE_PROGRAM;
    if (entry->role != role || !equal(entry->path, target->sources.items[0]))
        return false;
    const char *usual = target_usual_name(target->kind, entry->path, project_name);
    return equal(text_or(entry->program, usual), target->name);
}

SourceList list_without_executable(const SourceList *list, const Project *project,
                                   const Target *target)
{
    Cuts cuts = {0};
    Statements statements = list_statements(list->text);
    EACH (ListEntry, entry, list->entries) {
        bool is_main = is_main_of(entry, target, project->name);
        bool installs_it = entry->role == ROLE_INSTALLED && target->kind == TARGET_PROGRAM &&
                           equal(entry->path, target->name);
        if (is_main && entry->program)
            cut_name(&cuts, statements, entry);
        else if (is_main || installs_it)
            PUSH(&cuts.words, entry->at);
    }
    return with_cuts(list, project->build, &cuts);
}

SourceList list_without(const SourceList *list, const Project *project, Strings paths)
{
    SourceList rest = *list;
    Targets targets = source_list_targets(list, project->name);
    EACH (Target, target, targets.executables)
        if (contains(paths, target->sources.items[0]))
            rest = list_without_executable(&rest, project, target);
    Cuts cuts = {0};
    EACH (ListEntry, entry, rest.entries) {
        bool is_file = entry->role != ROLE_INCLUDE && entry->role != ROLE_INSTALLED;
        if (is_file && contains(paths, entry->path))
            PUSH(&cuts.words, entry->at);
    }
    /* A header can be listed too, and has no entry. */
    Statements statements = list_statements(rest.text);
    EACH (Statement, statement, statements)
        EACH (ListWord, word, statement->words)
            if (is_header(word->text) && contains(paths, path_clean(word->text)))
                PUSH(&cuts.words, word->at);
    return with_cuts(&rest, project->build, &cuts);
}

/* After the last line that sorts before it, so that a comment stays with the line below it. */
static const char *insertion_point(const SourceList *list, Role role, const char *path)
{
    const char *point = NULL;
    EACH (ListEntry, entry, list->entries) {
        if (entry->role != role || entry->conditional)
            continue;
        if (strcmp(entry->path, path) < 0)
            point = entry->end;
        else if (!point)
            point = entry->start;
    }
    const char *settled = list->settled[role];
    if (!point || (settled && point < settled))
        return list->text + strlen(list->text);
    return point;
}

/* One of the partials that write lines, for one item of target_variables' lists. */
static const char *render_item(const Renderer *renderer, const Value *item, const char *partial)
{
    Buffer text = mustache_render("template.ini", format("{{>%s}}", partial),
                                  value_overlay(renderer->variables, item), renderer->partials);
    return buffer_string(&text);
}

static const struct {
    Role role;
    const char *variable, *partial;
} line_kinds[] = {
    {ROLE_INCLUDE, "include_dirs", "list-include"},
    {ROLE_AS_CUDA, "as_cuda", "list-cuda"},
    {ROLE_SOURCE, "sources", "list-source"},
    {ROLE_PROGRAM, "programs", "list-program"},
    {ROLE_TEST, "tests", "list-test"},
};

/* A file that is compiled in one role is not entered in another. */
static const char *key_of(Role role, const char *path)
{
    return format("%d %s", role <= ROLE_TEST ? ROLE_SOURCE : (int)role, path);
}

/* `all` is what the list will then hold, which decides how Automake spells each file. */
static SourceList with_lines(const SourceList *list, const Renderer *renderer, const Targets *all,
                             const Targets *more)
{
    Project project = renderer->project;
    project.targets = *all;
    const Value *described = target_variables(&project, more);
    Map listed = {0};
    EACH (ListEntry, entry, list->entries)
        map_add(&listed, key_of(entry->role, entry->path));
    Splices splices = {0};
    for (size_t i = 0; i < COUNT(line_kinds); i++) {
        Role role = line_kinds[i].role;
        EACH (Member, item, value_get(described, line_kinds[i].variable)->members) {
            const char *path = value_get(item->value, "path")->text;
            if (map_get(&listed, key_of(role, path)))
                continue;
            const char *point = insertion_point(list, role, path);
            const char *lines = render_item(renderer, item->value, line_kinds[i].partial);
            PUSH(&splices, (Splice){point, point, lines, format("%zu %s", i, path)});
        }
    }
    return spliced(list, project.build, splices);
}

static bool erases(Splices splices, const ListEntry *entry)
{
    EACH (Splice, splice, splices)
        if (splice->start <= entry->start && entry->start < splice->end)
            return true;
    return false;
}

/* Whether its entries say all that its statements do, so that lines made from them lose nothing. */
static bool is_rewritable(const SourceList *list, const ListEntry *entry)
{
    if (entry->conditional)
        return false;
    EACH (String, start, list->unread)
        if (*start == entry->own_start || (entry->start <= *start && *start < entry->end))
            return false;
    return !strstr(substring(entry->start, (size_t)(entry->end - entry->start)), "#[");
}

static void check_rewritable(const SourceList *list, const ListEntry *entry)
{
    if (!is_rewritable(list, entry))
        fail_at((Place){list->file, list->text, entry->at},
                "Change it by hand, or make it a plain line. Nothing was changed.",
                "gvgen cannot rewrite this line: it is under an if, or has more than sources");
}

/* Takes out the statements of those entries, and enters afresh all that they said. */
static SourceList rewritten(const SourceList *list, const Renderer *renderer, const Targets *all,
                            Strings paths)
{
    Splices splices = {0};
    EACH (ListEntry, entry, list->entries)
        if (contains(paths, entry->path))
            PUSH(&splices, erasure(entry->start, entry->end));
    Splices apart = {0};
    EACH (ListEntry, entry, list->entries) {
        if (!erases(splices, entry))
            continue;
        check_rewritable(list, entry);
        if (entry->own_start)
            PUSH(&apart, erasure(entry->own_start, entry->own_end));
    }
    EACH (Splice, splice, apart)
        PUSH(&splices, *splice);
    SourceList rest = spliced(list, renderer->project.build, splices);
    return with_lines(&rest, renderer, all, all);
}

SourceList list_with(const SourceList *list, const Renderer *renderer, const Targets *more)
{
    Targets listed = source_list_targets(list, renderer->project.name);
    Targets all = targets_joined(&listed, more);
    Strings grown = {0};
    EACH (Target, target, listed.executables) {
        const char *main_file = target->sources.items[0];
        if (targets_with_main(&all, main_file)->sources.count > target->sources.count)
            PUSH(&grown, main_file);
    }
    SourceList longer = grown.count ? rewritten(list, renderer, &all, grown)
                                    : with_lines(list, renderer, &all, more);
    return list_respelt(&longer, renderer);
}

/* Automake says that a program is installed on that program's own line. */
static void add_affected(Strings *paths, const Targets *targets, const ListEntry *entry)
{
    PUSH(paths, entry->path);
    EACH (Target, target, targets->executables)
        if (entry->role == ROLE_INSTALLED && equal(target->name, entry->path))
            PUSH(paths, target->sources.items[0]);
}

SourceList list_respelt(const SourceList *list, const Renderer *renderer)
{
    Targets all = source_list_targets(list, renderer->project.name);
    Strings paths = {0};
    EACH (ListEntry, entry, list->entries)
        if (entry->foreign && is_rewritable(list, entry))
            add_affected(&paths, &all, entry);
    if (!paths.count)
        return *list;
    return rewritten(list, renderer, &all, paths);
}

const char *list_render(const Renderer *renderer, const Targets *targets)
{
    Project project = renderer->project;
    project.targets = *targets;
    return render_item(renderer, target_variables(&project, targets), "source-list");
}
