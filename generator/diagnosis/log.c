#include "diagnosis/log.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/map.h"
#include "diagnosis/finder.h"
#include "diagnosis/lines.h"
#include "diagnosis/pattern.h"

enum { LEAST_ALONE = 4, LONGEST_EVIDENCE = 400, LONGEST_KEY = 40 };

/* A sign or a fact: something to look for, and the first line that showed it. */
typedef struct {
    const char *name; /* a sign's kind, or the fact's */
    int weight; /* 0 for a fact */
    Strings buts, ifs, unlesses;
    const char *evidence;
    size_t line, judged;
} Clue;

typedef struct {
    Clue *clue;
    const char *pattern;
    size_t tried;
} Variant;

typedef struct {
    LIST(Clue *) clues;
    LIST(Variant) variants;
    Finder *finder;
    Map facts; /* those that hold */
    const Line *line;
    size_t serial;
    LineReader reader;
} Search;

static void add_clue(Search *search, Ini table, const char *name, int weight, const char *text)
{
    Clue *clue = allocate(1, sizeof *clue);
    *clue = (Clue){name, .weight = weight};
    PUSH(&search->clues, clue);
    Strings clauses = split(replace_all(text, " ;", "\n"), "\n");
    for (size_t i = 1; i < clauses.count; i++) {
        const char *clause = clauses.items[i], *rest = clause + strcspn(clause, " ") + 1;
        if (starts_with(clause, "but "))
            push_all(&clue->buts, pattern_expand(rest, table));
        else
            push_all(starts_with(clause, "if ") ? &clue->ifs : &clue->unlesses, split(rest, " "));
    }
    Strings patterns = pattern_expand(clauses.items[0], table);
    EACH (String, pattern, patterns)
        PUSH(&search->variants, (Variant){clue, *pattern, 0});
}

static const char *excerpt(const Line *line, const char *match)
{
    size_t at = (size_t)(match - line->plain), length = strlen(line->shown);
    if (length <= LONGEST_EVIDENCE || at < LONGEST_EVIDENCE / 2)
        return shorten(printable(trim(line->shown)), LONGEST_EVIDENCE);
    const char *start = line->shown + at - LONGEST_EVIDENCE / 4;
    return shorten(format("...%s", printable(trim(start))), LONGEST_EVIDENCE);
}

static void try_variant(size_t index, void *context)
{
    Search *search = context;
    Variant *variant = &search->variants.items[index];
    Clue *clue = variant->clue;
    if (clue->evidence || clue->judged == search->serial || variant->tried == search->serial)
        return;
    variant->tried = search->serial;
    const char *match = pattern_find(variant->pattern, search->line->plain);
    if (!match)
        return;
    clue->judged = search->serial;
    for (size_t i = 0; i < clue->buts.count; i++) {
        const char *but = clue->buts.items[i];
        if (pattern_find(but, search->line->plain)) {
            /* Logs repeat themselves, so this one is asked first next time. */
            clue->buts.items[i] = clue->buts.items[0];
            clue->buts.items[0] = but;
            return;
        }
    }
    clue->evidence = excerpt(search->line, match);
    clue->line = search->line->number;
    if (!clue->weight)
        map_add(&search->facts, clue->name);
}

/* The one fact that no pattern can state: a link command that names an object twice. */
static bool repeats_object(const char *line)
{
    uint64_t seen[64];
    size_t count = 0;
    if (!strstr(line, " -o ") || strstr(line, " -c ") || strstr(line, " -dc ") ||
        strstr(line, "&&"))
        return false;
    for (const char *word = line + 1, *end; count < COUNT(seen) && (end = strchr(word, ' '));
         word = end + 1) {
        if (end - word < 3 || !starts_with(end - 2, ".o") ||
            (word - line > 3 && (starts_with(word - 3, "-o ") || starts_with(word - 4, "-MT "))))
            continue;
        seen[count] = hash_bytes(word, (size_t)(end - word));
        for (size_t i = 0; i < count; i++)
            if (seen[i] == seen[count])
                return true;
        count++;
    }
    return false;
}

static void take_line(const Line *line, void *context)
{
    Search *search = context;
    search->line = line;
    search->serial++;
    finder_run(search->finder, line->plain, try_variant, search);
    if (repeats_object(line->plain))
        map_add(&search->facts, "object-twice");
}

static Search *search_start(void)
{
    Search *search = allocate(1, sizeof *search);
    Ini table = causes_table();
    EACH (IniEntry, entry, table) {
        if (ini_in(entry, "facts"))
            add_clue(search, table, entry->key, 0, entry->value);
        else if (equal(entry->key, "sign"))
            add_clue(search, table, entry->section, *entry->value - '0', entry->value + 2);
    }
    Strings keys = {0};
    EACH (Variant, variant, search->variants) {
        const char *key = pattern_key(variant->pattern);
        PUSH(&keys, key + (strlen(key) > LONGEST_KEY ? strlen(key) - LONGEST_KEY : 0));
    }
    search->finder = finder_make(keys);
    search->reader.take = take_line;
    search->reader.context = search;
    return search;
}

static bool holds(const Search *search, const Clue *clue)
{
    EACH (String, fact, clue->ifs)
        if (!map_get(&search->facts, *fact))
            return false;
    EACH (String, fact, clue->unlesses)
        if (map_get(&search->facts, *fact))
            return false;
    return clue->weight && clue->evidence;
}

/* Of two that weigh the same, the earlier is more likely to have caused the other. */
static int compare_clues(const void *a, const void *b)
{
    const Clue *first = a, *second = b;
    if (first->weight != second->weight)
        return second->weight - first->weight;
    if (first->line != second->line)
        return first->line < second->line ? -1 : 1;
    return strcmp(first->name, second->name);
}

static Diagnosis search_finish(Search *search)
{
    lines_finish(&search->reader);
    Diagnosis diagnosis = {.lines = search->reader.count};
    LIST(Clue) signs = {0};
    EACH (Clue *, clue, search->clues) {
        if (holds(search, *clue))
            PUSH(&signs, **clue);
        if (equal((*clue)->name, "failure"))
            diagnosis.first_error = (Finding){.evidence = (*clue)->evidence, .line = (*clue)->line};
    }
    if (signs.count)
        qsort(signs.items, signs.count, sizeof(Clue), compare_clues);
    Map told = {0};
    EACH (Clue, sign, signs) {
        bool is_worth_telling = sign->weight >= LEAST_ALONE || !diagnosis.findings.count;
        EACH (Finding, other, diagnosis.findings)
            is_worth_telling = is_worth_telling || other->line == sign->line;
        if (is_worth_telling && map_add(&told, sign->name))
            PUSH(&diagnosis.findings, (Finding){sign->name, sign->evidence, cause_of(sign->name),
                                                fix_of(sign->name), sign->line});
    }
    return diagnosis;
}

Diagnosis diagnose_stream(int stream, const char *name)
{
    Search *search = search_start();
    char bytes[65536];
    for (ssize_t size; (size = read(stream, bytes, sizeof bytes));) {
        if (size < 0 && errno != EINTR)
            fail_errno("read", name);
        lines_feed(&search->reader, bytes, size < 0 ? 0 : (size_t)size);
    }
    return search_finish(search);
}

Diagnosis diagnose_text(const char *text)
{
    Search *search = search_start();
    lines_feed(&search->reader, text, strlen(text));
    return search_finish(search);
}
