#include "init/fit.h"

#include <string.h>

#include "base/disk.h"
#include "base/path.h"
#include "init/decisions.h"
#include "init/facts.h"
#include "init/headers.h"

static const Include *assert_header_of(Scan *scan, const Unit *unit)
{
    for (File *file = headers_reach(scan, unit); file; file = file->next)
        EACH (Include, include, file->includes)
            if (equal(include->name, "assert.h") || equal(include->name, "cassert"))
                return include;
    return NULL;
}

static bool is_in_test(const Targets *targets, const char *path)
{
    EACH (Target, target, targets->executables)
        if (target->kind == TARGET_TEST && contains(target->sources, path))
            return true;
    return false;
}

void fit_keep_asserts(Scan *scan, const Targets *more)
{
    Project *project = scan->project;
    if (!strstr(project_convention(project, "optimise"), "-DNDEBUG"))
        return;
    EACH (Unit *, unit, scan->units) {
        const char *path = (*unit)->file->path;
        if (!(*unit)->is_new || !is_in_test(more, path) || !assert_header_of(scan, *unit))
            continue;
        if (contains(flags_of_file(project->file_flags, path), "-UNDEBUG"))
            continue;
        project_add_file_flag(project, path, "-UNDEBUG");
        decide(scan, "-UNDEBUG", format("%s is a test, and checks with assert", path));
    }
}

/* A kernel's CPU version defines it where there is no CUDA, which the trial compile did not see. */
static bool has_host_definition(const Scan *scan, const char *word)
{
    EACH (Unit *, unit, scan->units)
        if ((*unit)->language != LANGUAGE_CUDA && word_find((*unit)->file->definitions, word))
            return true;
    return false;
}

/* Why the unit cannot do without CUDA, or NULL. */
static const char *cuda_need_of(const Graph *graph, const Unit *unit)
{
    Scan *scan = graph->scan;
    for (File *file = headers_reach(scan, unit); file; file = file->next)
        EACH (Include, include, file->includes)
            if (file->certain && !include->conditional && !include->target &&
                header_is_cudas(scan, include->name))
                return format("includes %s", include->name);
    if (strstr(disk_text(path_join(scan->root, unit->file->path)), "HAVE_CUDA"))
        return NULL;
    EACH (Name *, need, graph_edges(graph, unit)->needs) {
        Units providers = (*need)->providers;
        const char *word = symbol_word((*need)->symbol);
        bool is_from_cuda = providers.count == 1 && providers.items[0]->language == LANGUAGE_CUDA;
        if (is_from_cuda && !has_host_definition(scan, word))
            return format("uses %s, from %s", word, providers.items[0]->file->path);
    }
    return NULL;
}

/* With CUDA off, a program that has a CUDA file of its own is left out whole. */
static bool is_left_out(const Targets *more, const char *path)
{
    EACH (Target, target, more->executables) {
        if (!contains(target->sources, path))
            continue;
        EACH (String, source, target->sources)
            if (targets_language(more, *source) == LANGUAGE_CUDA)
                return true;
    }
    return targets_language(more, path) == LANGUAGE_CUDA;
}

void fit_note_cuda_needs(const Graph *graph, const Targets *more)
{
    Scan *scan = graph->scan;
    if (is_on(scan->project->needs_cuda))
        return;
    EACH (Unit *, unit, scan->units) {
        const char *path = (*unit)->file->path;
        if (!(*unit)->is_new || is_left_out(more, path))
            continue;
        const char *need = cuda_need_of(graph, *unit);
        if (need)
            PUSH(&scan->notes,
                 format("%s %s, so a build with CUDA off will fail.\n  Put that under "
                        "#ifdef HAVE_CUDA, or set needs_cuda = true in gvgen.ini.",
                        path, need));
    }
}
