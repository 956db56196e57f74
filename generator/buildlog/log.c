/* Each sign, fact and "but" in data/causes.ini is a Clue, and each plain pattern that it expands to
 * is a Variant. The log is read once, a line at a time. The finder says which variants have their
 * longest literal text in the line, and only those are matched in full: the buts first, since they
 * rule others out on that line. A sign or fact keeps the first line that shows it. At the end, the
 * signs whose "if" and "unless" facts hold are sorted by weight, and each kind is told once. */
#include "buildlog/log.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/map.h"
#include "buildlog/finder.h"
#include "buildlog/lines.h"
#include "buildlog/pattern.h"

enum { LEAST_ALONE = 4, LONGEST_EVIDENCE = 400, LONGEST_KEY = 40 };

typedef struct Clue Clue;

/* Something to look for: a sign, a fact, or what rules one of those out on a line. */
struct Clue {
    const char *name; /* a sign's kind, or the fact's; NULL for a but */
    int weight; /* of a sign */
    const Clue *but;
    Strings ifs, unlesses;
    const char *evidence; /* the first line that showed it */
    size_t line, shown_at;
};

typedef struct {
    Clue *clue;
    const char *pattern;
    size_t queued_at;
} Variant;

typedef struct {
    Ini table;
    LIST(Clue *) clues;
    LIST(Variant) variants;
    Map buts, facts; /* by their text; those that hold */
    Finder *finder;
    size_t serial; /* counts the lines and pieces of lines */
    const Variant **queue; /* those whose key is in this line */
    size_t queued;
    LineReader reader;
} Search;

static bool is_but(const Clue *clue)
{
    return clue->name == NULL;
}

static void add_variants(Search *search, Clue *clue, const char *text)
{
    Strings patterns = pattern_expand(text, search->table);
    EACH (String, pattern, patterns)
        PUSH(&search->variants, (Variant){clue, *pattern, 0});
}

/* Clues with the same but share it. */
static const Clue *but_for(Search *search, const char *text)
{
    Clue *but = map_get(&search->buts, text);
    if (!but) {
        but = map_make(&search->buts, text, sizeof *but);
        add_variants(search, but, text);
    }
    return but;
}

static void add_clue(Search *search, const char *name, int weight, const char *text)
{
    Clue *clue = allocate(1, sizeof *clue);
    *clue = (Clue){name, .weight = weight};
    PUSH(&search->clues, clue);
    Strings clauses = split(replace_all(text, " ;", "\n"), "\n");
    add_variants(search, clue, clauses.items[0]);
    for (size_t i = 1; i < clauses.count; i++) {
        const char *clause = clauses.items[i];
        const char *rest = clause + strcspn(clause, " ") + 1;
        if (starts_with(clause, "but "))
            clue->but = but_for(search, rest);
        else if (starts_with(clause, "if "))
            push_all(&clue->ifs, split(rest, " "));
        else
            push_all(&clue->unlesses, split(rest, " "));
    }
}

static const char *excerpt(const Line *line, const char *match)
{
    size_t at = (size_t)(match - line->plain);
    if (strlen(line->shown) <= LONGEST_EVIDENCE || at < LONGEST_EVIDENCE / 2)
        return shorten(printable(trim(line->shown)), LONGEST_EVIDENCE);
    const char *start = line->shown + at - LONGEST_EVIDENCE / 4;
    return shorten(format("...%s", printable(trim(start))), LONGEST_EVIDENCE);
}

static void enqueue(size_t index, void *context)
{
    Search *search = context;
    Variant *variant = &search->variants.items[index];
    if (!variant->clue->evidence && variant->queued_at != search->serial)
        search->queue[search->queued++] = variant;
    variant->queued_at = search->serial;
}

static void try_variant(Search *search, const Variant *variant, const Line *line)
{
    Clue *clue = variant->clue;
    if (clue->shown_at == search->serial)
        return;
    if (clue->but && clue->but->shown_at == search->serial)
        return;
    const char *match = pattern_find(variant->pattern, line->plain);
    if (!match)
        return;
    clue->shown_at = search->serial;
    if (is_but(clue))
        return;
    clue->evidence = excerpt(line, match);
    clue->line = line->number;
    if (!clue->weight)
        map_add(&search->facts, clue->name);
}

static bool is_link_command(const char *line)
{
    if (!strstr(line, " -o ") || strstr(line, "&&"))
        return false;
    return !strstr(line, " -c ") && !strstr(line, " -dc ");
}

static bool is_input_object(const char *line, const char *word, size_t length)
{
    if (length < 3 || !starts_with(word + length - 2, ".o"))
        return false;
    if (word - line <= 3)
        return true;
    return !starts_with(word - 3, "-o ") && !starts_with(word - 4, "-MT ");
}

/* The one fact that no pattern can state: a link command that names an object twice. */
static bool repeats_object(const char *line)
{
    if (!is_link_command(line))
        return false;
    uint64_t seen[64];
    size_t count = 0;
    for (const char *word = line + 1; *word && count < COUNT(seen);) {
        size_t length = strcspn(word, " ");
        if (is_input_object(line, word, length)) {
            seen[count] = hash_bytes(word, length);
            for (size_t i = 0; i < count; i++)
                if (seen[i] == seen[count])
                    return true;
            count++;
        }
        word += length + 1; /* a plain line ends with a space */
    }
    return false;
}

static void take_line(const Line *line, void *context)
{
    Search *search = context;
    search->serial++;
    search->queued = 0;
    finder_run(search->finder, line->plain, enqueue, search);
    for (size_t i = 0; i < search->queued; i++)
        if (is_but(search->queue[i]->clue))
            try_variant(search, search->queue[i], line);
    for (size_t i = 0; i < search->queued; i++)
        if (!is_but(search->queue[i]->clue))
            try_variant(search, search->queue[i], line);
    if (repeats_object(line->plain))
        map_add(&search->facts, "object-twice");
}

static Search *search_make(void)
{
    Search *search = allocate(1, sizeof *search);
    search->table = causes_table();
    EACH (IniEntry, entry, search->table) {
        if (ini_in(entry, "facts"))
            add_clue(search, entry->key, 0, entry->value);
        else if (equal(entry->key, "sign"))
            add_clue(search, entry->section, *entry->value - '0', entry->value + 2);
    }
    Strings keys = {0};
    EACH (Variant, variant, search->variants) {
        const char *key = pattern_key(variant->pattern);
        if (strlen(key) > LONGEST_KEY)
            key += strlen(key) - LONGEST_KEY;
        PUSH(&keys, key);
    }
    search->finder = finder_make(keys);
    search->queue = allocate(keys.count, sizeof *search->queue);
    return search;
}

static Search *search_start(void)
{
    static Search *search;
    if (!search)
        search = search_make();
    EACH (Clue *, clue, search->clues)
        (*clue)->evidence = NULL;
    search->facts = (Map){0};
    search->reader = (LineReader){.take = take_line, .context = search};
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

/* A weak sign is told only beside a better reading of its line, or where there is nothing else. */
static bool is_worth_telling(const Clue *sign, Findings better)
{
    if (sign->weight >= LEAST_ALONE || !better.count)
        return true;
    EACH (Finding, other, better)
        if (other->line == sign->line)
            return true;
    return false;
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
        if (is_worth_telling(sign, diagnosis.findings) && map_add(&told, sign->name))
            PUSH(&diagnosis.findings, (Finding){sign->name, sign->evidence, cause_of(sign->name),
                                                fix_of(sign->name), sign->line});
    }
    return diagnosis;
}

Diagnosis diagnose_stream(int stream, const char *name)
{
    Search *search = search_start();
    char bytes[65536];
    for (;;) {
        ssize_t size = read(stream, bytes, sizeof bytes);
        if (size == 0)
            return search_finish(search);
        if (size > 0)
            lines_feed(&search->reader, bytes, (size_t)size);
        else if (errno != EINTR)
            fail_errno("read", name);
    }
}

Diagnosis diagnose_bytes(Buffer bytes)
{
    Search *search = search_start();
    lines_feed(&search->reader, buffer_string(&bytes), bytes.size);
    return search_finish(search);
}
