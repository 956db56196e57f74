#include "init/guess.h"

#include <string.h>

#include "init/decisions.h"
#include "init/facts.h"
#include "init/headers.h"
#include "init/libraries.h"

static void check_headers(Scan *scan, Unit *unit)
{
    for (File *file = headers_reach(scan, unit); file; file = file->next)
        EACH (Include, include, file->includes)
            if (!unit->problem && file->certain && !include->conditional && !include->target &&
                scan->system_folders.count && !header_is_installed(scan, include->name) &&
                !header_is_cudas(scan, include->name) && !library_has_header(include->name))
                unit->problem = header_missing(scan, file, include);
}

static bool has_certain_main(const Scan *scan)
{
    EACH (Unit *, unit, scan->units)
        EACH (Word, word, (*unit)->file->definitions)
            if (equal(word->name, "main") && !word->conditional && !word->local)
                return true;
    return false;
}

/* A main under an #if is most likely a module's own test, unless there is no other. */
static void add_definitions(Scan *scan, Unit *unit, Map *own, bool doubts_main)
{
    for (File *file = headers_reach(scan, unit); file; file = file->next) {
        EACH (Word, word, file->definitions) {
            bool is_doubted = doubts_main && word->conditional && equal(word->name, "main");
            if (!is_doubted && map_add(own, word->name) && !word->local &&
                language_of(file->path) != LANGUAGE_NONE)
                PUSH(&unit->symbols, (Symbol){word->name, word->weak ? 'W' : 'T'});
        }
    }
}

static void add_needs(Scan *scan, Unit *unit, Map *own, const Map *defined)
{
    for (File *file = headers_reach(scan, unit); file; file = file->next) {
        if (file->device_launch_line && unit->language == LANGUAGE_CUDA)
            decide_setting(scan, "rdc", "true",
                           format("%s launches a kernel from a kernel",
                                  place_in(file, file->device_launch_line)));
        EACH (Word, word, file->uses) {
            const Word *definition = map_get(defined, word->name);
            bool is_outside = definition ? word->called || map_get(&scan->declared, word->name)
                                         : word->called && library_of_symbol(word->name);
            if (!is_outside || !map_add(own, word->name))
                continue;
            PUSH(&unit->symbols, (Symbol){word->name, 'U'});
            if (definition && definition->device && !definition->kernel &&
                unit->language == LANGUAGE_CUDA)
                decide_setting(
                    scan, "rdc", "true",
                    format("%s uses device code in another file", place_in(file, word->line)));
        }
    }
}

void guess_symbols(Scan *scan)
{
    Map defined = {0};
    EACH (Unit *, unit, scan->units)
        EACH (Word, word, (*unit)->file->definitions)
            if (!word->local && !(*unit)->reserve && !equal(word->name, "main"))
                map_put(&defined, word->name, word);
    bool doubts_main = has_certain_main(scan);
    EACH (Unit *, each, scan->units) {
        Unit *unit = *each;
        Map own = {0};
        if (unit->guessed)
            check_headers(scan, unit);
        if (unit->guessed || unit->problem)
            add_definitions(scan, unit, &own, doubts_main);
        if (unit->guessed && !unit->problem)
            add_needs(scan, unit, &own, &defined);
    }
}
