#include "init/linking.h"

#include <string.h>

#include "base/path.h"
#include "init/decisions.h"
#include "init/symbol_graph.h"

typedef struct {
    const Unit *unit;
    Name *name;
} Want;

/* One program, or the library, being put together. */
typedef struct {
    const Graph *graph;
    size_t round;
    const Unit *main;
    Units members;
    LIST(Want) wants;
    const char *common; /* a variable that two C files both define */
} Link;

static bool can_be_shared(const Graph *graph, const Unit *unit)
{
    const Edges *edges = graph_edges(graph, unit);
    EACH (Definition, definition, edges->definitions) {
        const Name *name = definition->name;
        if (name->strong > 1 || (name->needer && (name->providers.count > 1 || name->from_outside)))
            return false;
    }
    EACH (Name *, need, edges->needs) {
        Units providers = (*need)->providers;
        if (providers.count ? providers.count > 1 || !providers.items[0]->shared
                            : !(*need)->from_outside)
            return false;
    }
    return true;
}

/* Whether it acts before main starts, or replaces a weak function: no symbol would bring it in. */
static bool is_self_starting(const Graph *graph, const Unit *unit)
{
    const Edges *edges = graph_edges(graph, unit);
    if (unit->has_main || unit->problem || unit->reserve || unit->guessed)
        return false;
    EACH (Definition, each, edges->definitions)
        if (is_strong(each->type) && each->name->providers.count > each->name->strong)
            return true;
    return !edges->is_needed && (unit->initialises || unit->file->has_constructor);
}

static void choose_shared(const Graph *graph)
{
    Units units = graph->scan->units;
    EACH (Unit *, unit, units)
        (*unit)->shared = !(*unit)->has_main && !(*unit)->problem && !(*unit)->reserve &&
                          !is_self_starting(graph, *unit);
    /* Each file that drops out can take with it those that need it. */
    Units doubtful = {0};
    EACH (Unit *, unit, units)
        PUSH(&doubtful, *unit);
    for (size_t i = 0; i < doubtful.count; i++) {
        Unit *unit = doubtful.items[i];
        if (!unit->shared || can_be_shared(graph, unit))
            continue;
        unit->shared = false;
        EACH (Unit *, user, graph_edges(graph, unit)->users)
            PUSH(&doubtful, *user);
    }
}

static Link link_start(const Graph *graph, const Unit *main)
{
    static size_t rounds;
    return (Link){graph, ++rounds, .main = main};
}

/* A symbol that the unit and the program so far both define, or NULL. */
static const Name *clash(const Link *link, const Unit *unit)
{
    EACH (Definition, each, graph_edges(link->graph, unit)->definitions)
        if (each->name->round == link->round && is_strong(each->type) &&
            is_strong(each->name->type))
            return each->name;
    return NULL;
}

static void link_add(Link *link, Unit *unit)
{
    Edges *edges = graph_edges(link->graph, unit);
    edges->round = link->round;
    if (unit->shared)
        return;
    PUSH(&link->members, unit);
    EACH (Definition, each, edges->definitions) {
        Name *name = each->name;
        bool had = name->round == link->round;
        if (had && (each->type == 'C' || name->type == 'C'))
            link->common = format("%s and %s both define %s", name->definer->file->path,
                                  unit->file->path, name->symbol);
        if (!had || is_strong(each->type)) {
            name->round = link->round;
            name->definer = unit;
            name->type = each->type;
        }
    }
    EACH (Name *, need, edges->needs)
        PUSH(&link->wants, (Want){unit, *need});
}

static size_t same_start(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] && a[length] == b[length])
        length++;
    return length;
}

/* Whether the unit includes a header of the candidate's name, as main.c does util.h for util.c. */
static bool includes_twin(const Unit *unit, const Unit *candidate)
{
    const char *name = path_name(candidate->file->path);
    EACH (Include, include, unit->file->includes)
        if (same_start(path_name(include->name), name) > (size_t)(path_suffix(name) - name))
            return true;
    return false;
}

enum { MERITS = 6, SOUND_MERITS = 5 };

/* Most telling first. The last is a mere preference. */
static void weigh(const Link *link, const Want *want, const Unit *unit, size_t merits[MERITS])
{
    const char *folder = unit->file->folder;
    merits[0] = path_shared_depth(folder, want->unit->file->folder);
    merits[1] = !unit->reserve;
    merits[2] = includes_twin(want->unit, unit);
    merits[3] = SIZE_MAX - path_shared_depth(folder, folder);
    merits[4] = same_start(path_name(unit->file->path), path_name(link->main->file->path));
    merits[5] = unit->language == LANGUAGE_CUDA;
}

static const char *unit_path_at(const void *units, size_t index)
{
    return ((Unit *const *)units)[index]->file->path;
}

static Units under(Units units, const char *path)
{
    PathRange range = path_range(units.items, units.count, unit_path_at, path);
    return (Units){units.count ? units.items + range.first : NULL, range.end - range.first};
}

static Unit *choose_among(const Link *link, const Want *want, Units candidates)
{
    Unit *best = NULL, *rival = NULL;
    size_t best_merits[MERITS] = {0};
    EACH (Unit *, each, candidates) {
        size_t merits[MERITS], i = 0;
        weigh(link, want, *each, merits);
        while (i < MERITS && merits[i] == best_merits[i])
            i++;
        bool is_better = !best || (i < MERITS && merits[i] > best_merits[i]);
        if ((!is_better && i < SOUND_MERITS) || (*each)->has_main || clash(link, *each))
            continue;
        rival = !best || i < SOUND_MERITS ? NULL : is_better ? best : *each;
        if (is_better) {
            best = *each;
            memcpy(best_merits, merits, sizeof merits);
        }
    }
    if (rival)
        push_unique(
            &link->graph->scan->notes,
            format("%s and %s both define %s; %s gets the first. To have the other, use --exclude.",
                   best->file->path, rival->file->path, symbol_word(want->name->symbol),
                   link->main->file->path));
    return best;
}

/* The best under the program's own folder, or else under the nearest above it. */
static Unit *choose(const Link *link, const Want *want)
{
    for (const char *folder = link->main->file->folder;; folder = path_folder(folder)) {
        Unit *unit = choose_among(link, want, under(want->name->providers, folder));
        if (unit || equal(folder, "."))
            return unit;
    }
}

static bool is_met(const Link *link, const Name *name)
{
    Units providers = name->providers;
    if (name->round == link->round || !providers.count)
        return name->round == link->round;
    if (providers.count == 1)
        return graph_edges(link->graph, providers.items[0])->round == link->round;
    EACH (Unit *, member, link->members)
        if (under(providers, (*member)->file->path).count)
            return true;
    return false;
}

/* Another program's version of a system function is no reason to go without the system's. */
static bool is_stranger(const Link *link, const Unit *unit)
{
    const char *home = link->main->file->folder;
    return link->graph->scan->programs.count > 1 && !equal(home, ".") &&
           !path_shared_depth(unit->file->folder, home);
}

/* Returns what stops the program, or NULL. Needs with one answer go first: they settle others. */
static const char *link_complete(Link *link)
{
    for (size_t certain = 0, any = 0; any < link->wants.count;) {
        bool is_first_pass = certain < link->wants.count;
        Want want = link->wants.items[is_first_pass ? certain++ : any++];
        if ((is_first_pass && want.name->providers.count > 1) || is_met(link, want.name))
            continue;
        Unit *unit = choose(link, &want);
        if (unit && !(want.name->from_outside && is_stranger(link, unit)))
            link_add(link, unit);
        else if (!want.name->from_outside && !want.unit->guessed)
            return graph_explain(link->graph, want.unit, want.name);
    }
    return NULL;
}

static void keep(Scan *scan, const Link *link)
{
    EACH (Unit *, member, link->members)
        (*member)->used = true;
    if (link->common)
        decide_setting(scan, "cflags", "-fcommon", link->common);
}

static void link_program(const Graph *graph, Program *program, Units starters)
{
    Link link = link_start(graph, program->main);
    link_add(&link, program->main);
    const char *problem = link_complete(&link);
    EACH (Unit *, starter, starters)
        if (!problem && graph_edges(graph, *starter)->round != link.round &&
            !clash(&link, *starter))
            link_add(&link, *starter);
    if (!problem && link_complete(&link)) {
        link_program(graph, program, (Units){0});
        return;
    }
    program->problem = problem;
    program->own = (Units){link.members.items + 1, link.members.count - 1};
    if (!problem)
        keep(graph->scan, &link);
}

/* A shared library may leave symbols for its users to define, but cannot have one twice. */
static void link_library(const Graph *graph)
{
    Link link = link_start(graph, NULL);
    EACH (Unit *, each, graph->scan->units) {
        Unit *unit = *each;
        const Name *twice = unit->problem || unit->reserve ? NULL : clash(&link, unit);
        if (twice)
            unit->problem =
                format("%s: defines %s, as %s does. To have this one, use --exclude.",
                       unit->file->path, symbol_word(twice->symbol), twice->definer->file->path);
        if (!unit->problem && !unit->reserve)
            link_add(&link, unit);
    }
    EACH (Want, want, link.wants)
        if (!want->name->providers.count && !want->name->from_outside)
            PUSH(&graph->scan->notes, graph_explain(graph, want->unit, want->name));
    keep(graph->scan, &link);
    EACH (Unit *, member, link.members)
        (*member)->shared = true;
}

void linking_run(Scan *scan)
{
    Graph graph = graph_build(scan);
    Map starters = {0}, mains = {0};
    EACH (Unit *, unit, scan->units) {
        if ((*unit)->has_main && !(*unit)->reserve) {
            PUSH(&scan->programs, (Program){*unit, .problem = (*unit)->problem});
            ++*(size_t *)map_make(&mains, (*unit)->file->folder, sizeof(size_t));
        }
    }
    if (!scan->programs.count) {
        link_library(&graph);
        return;
    }
    /* A file that starts itself goes to the nearest program above it, if that stands alone. */
    EACH (Unit *, unit, scan->units) {
        const char *folder = scan->programs.count == 1 ? scan->programs.items[0].main->file->folder
                                                       : (*unit)->file->folder;
        while (!equal(folder, ".") && !map_get(&mains, folder))
            folder = path_folder(folder);
        const size_t *count = map_get(&mains, folder);
        if (count && *count == 1 && is_self_starting(&graph, *unit)) {
            Units *units = map_make(&starters, folder, sizeof *units);
            PUSH(units, *unit);
        }
    }
    choose_shared(&graph);
    EACH (Program, program, scan->programs) {
        const Units *units = map_get(&starters, program->main->file->folder);
        if (!program->problem)
            link_program(&graph, program, units ? *units : (Units){0});
    }
}
