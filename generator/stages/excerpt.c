#include "stages/excerpt.h"

#include <string.h>

#include "base/path.h"
#include "stages/link.h"
#include "stages/listing.h"

static const char *squeeze(const char *text)
{
    return join(split(text, WHITESPACE), " ");
}

static const char *unspaced(const char *text)
{
    return join(split(text, WHITESPACE), "");
}

static Strings matching(Listing listing, size_t from, Strings patterns, size_t most)
{
    Strings found = {0};
    for (size_t i = from; i < listing.count && found.count < most; i++)
        if (!listing.items[i].is_remark && path_matches(squeeze(listing.items[i].text), patterns))
            PUSH(&found, squeeze(listing.items[i].text));
    return found;
}

/* Source lines that hold `mark` and that the step changed, each with what it became. */
static Strings before_and_after(const Unit *unit, Listing after, const char *mark, size_t most)
{
    Listing before = listing_of_source(unit);
    Strings pairs = {0};
    EACH (Line, line, after) {
        if (!line->source_line || line->source_line > before.count || pairs.count + 2 > most)
            continue;
        const char *was = before.items[line->source_line - 1].text, *code = was;
        Strings comments = STRINGS("/*", "//");
        EACH (String, comment, comments)
            if (strstr(code, *comment))
                code = substring(code, (size_t)(strstr(code, *comment) - code));
        if (strstr(was, mark) && *trim(code) && !equal(unspaced(code), unspaced(line->text)))
            push_all(&pairs,
                     STRINGS(format("line %zu: %s", line->source_line, squeeze(code)),
                             format("%*s %s", (int)strlen(format("line %zu:", line->source_line)),
                                    "=>", squeeze(line->text))));
    }
    return pairs;
}

/* The symbol that best shows files working together: one from a CUDA file, else from any other. */
static const char *telling_need(const Build *build, const Unit *unit)
{
    const char *best = NULL;
    int best_rank = 0;
    EACH (Symbol, symbol, unit->symbols) {
        const Unit *definer = link_definer(build, symbol->name);
        int rank =
            definer ? 3 + (definer->input.language == LANGUAGE_CUDA) : 1 + (*symbol->name != '_');
        if (symbol_is_needed(symbol) && rank > best_rank) {
            best = symbol->name;
            best_rank = rank;
        }
    }
    return best;
}

static Strings around_a_call(const Build *build, const Unit *unit, Listing listing, size_t most)
{
    const char *name = telling_need(build, unit);
    size_t from = 0;
    for (size_t i = 0; name && !from && i < listing.count; i++)
        if (path_matches(squeeze(listing.items[i].text),
                         STRINGS(format("[a-z]* %s", name), format("[a-z]* %s@*", name))))
            from = i + 1 > most ? i + 1 - most : 1;
    return matching(listing, from, STRINGS("[a-zA-Z_]*"), most);
}

static Strings object_symbols(const Build *build, const Unit *unit, size_t most)
{
    Strings lines = {0};
    const char *needed = telling_need(build, unit);
    for (int mangled = 0; mangled < 2; mangled++)
        EACH (Symbol, symbol, unit->symbols)
            if (symbol->type == 'T' && starts_with(symbol->name, "_Z") == mangled &&
                lines.count + (needed != NULL) < most)
                PUSH(&lines, format("T %-24s (defined here)", symbol->name));
    if (needed)
        PUSH(&lines, format("U %-24s (needed from elsewhere)", needed));
    return lines;
}

static Strings registers_and_sass(Listing listing, size_t most)
{
    Strings lines = matching(listing, 0, STRINGS("* Used * registers*"), 1);
    size_t code = 0;
    while (code < listing.count && !listing.items[code].is_remark)
        code++;
    Strings sass = matching(listing, code, STRINGS("*LDG*", "*STG*", "*FADD*", "*FMA*"), most - 1);
    push_all(&lines, sass.count ? sass : matching(listing, code + 2, STRINGS("*"), most - 1));
    if (code + 1 == listing.count)
        PUSH(&lines, format("(%s)", listing.items[code].text));
    return lines;
}

Strings excerpt_of(const Build *build, const Unit *unit, const Step *step, size_t most)
{
    Listing listing = listing_of_step(build, unit, step);
    const char *kind = step->kind;
    Strings lines = {0};
    if (equal(kind, "preprocess") || equal(kind, "split"))
        lines = before_and_after(unit, listing, equal(kind, "split") ? "<<<" : "", most);
    else if (equal(kind, "compile"))
        lines = around_a_call(build, unit, listing, most);
    else if (equal(kind, "assemble") || equal(kind, "host-object"))
        lines = object_symbols(build, unit, most);
    else if (equal(kind, "ptx"))
        lines = matching(listing, 0,
                         STRINGS("*.entry *", "ld.global*", "st.global*", "add*.f*", "ret;"), most);
    else if (equal(kind, "cubin"))
        lines = registers_and_sass(listing, most);
    else if (ends_with(kind, "-preprocess") && most <= 2)
        return lines;
    return lines.count ? lines : matching(listing, 0, STRINGS("*"), most);
}
