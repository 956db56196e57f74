/* The scan runs on the listed files and the new ones together, since only that shows who needs
 * whom. Then only what it found about the new ones is taken: the owner of the list has the last
 * word on the rest. */
#include "init/new_files.h"

#include "base/path.h"
#include "init/libraries.h"
#include "init/scan.h"
#include "init/symbol_graph.h"
#include "model/catalog.h"
#include "plan/clashes.h"

typedef struct {
    Scan *scan;
    const Targets *listed;
    Units given;
    Graph graph;
    Targets more;
    Strings problems;
} Judgement;

static void keep_units(Judgement *judgement, Strings paths)
{
    Scan *scan = judgement->scan;
    Map listed = map_of(targets_sources(judgement->listed));
    Map surveyed = {0};
    Units kept = {0};
    EACH (Unit *, each, scan->units) {
        Unit *unit = *each;
        const char *path = unit->file->path;
        map_add(&surveyed, path);
        unit->language = targets_language(judgement->listed, path);
        if (contains(paths, path))
            PUSH(&judgement->given, unit);
        if (contains(paths, path) || map_get(&listed, path))
            PUSH(&kept, unit);
    }
    scan->units = kept;
    EACH (String, path, paths)
        if (!map_get(&surveyed, *path))
            fail("Move it among the sources. Nothing was changed.",
                 "'%s' is hidden, in a build folder, or one that a compiler leaves behind", *path);
}

static void refuse(Judgement *judgement, const Unit *unit, const char *why)
{
    PUSH(&judgement->problems, format("cannot add %s.\n  %s", unit->file->path, why));
}

static bool is_given(const Judgement *judgement, const Unit *unit)
{
    EACH (Unit *, each, judgement->given)
        if (*each == unit)
            return true;
    return false;
}

static bool is_shared_already(const Judgement *judgement, const char *path)
{
    return contains(judgement->listed->library.sources, path);
}

/* A name that the unit and the shared code both define, explained; or NULL. */
static const char *clash_with_library(const Judgement *judgement, const Unit *unit)
{
    Strings shared = {0};
    push_all(&shared, judgement->listed->library.sources);
    push_all(&shared, judgement->more.library.sources);
    EACH (Definition, definition, graph_edges(&judgement->graph, unit)->definitions) {
        if (!is_strong(definition->type) || definition->name->strong < 2)
            continue;
        EACH (Unit *, other, definition->name->providers)
            if (contains(shared, (*other)->file->path))
                return format("It defines %s, as %s does. Rename one, or make it static.",
                              symbol_word(definition->name->symbol), (*other)->file->path);
    }
    return NULL;
}

static const char *unmet_need(const Judgement *judgement, const Unit *unit)
{
    if (unit->guessed)
        return NULL;
    EACH (Name *, need, graph_edges(&judgement->graph, unit)->needs)
        if (!(*need)->providers.count && !(*need)->from_outside)
            return graph_explain(&judgement->graph, unit, *need);
    return NULL;
}

static void judge_part(Judgement *judgement, const Unit *unit)
{
    const char *problem = clash_with_library(judgement, unit);
    if (!problem)
        problem = unmet_need(judgement, unit);
    bool is_own = unit->used && !unit->shared;
    if (problem)
        refuse(judgement, unit, problem);
    else if (!is_own)
        PUSH(&judgement->more.library.sources, unit->file->path);
}

static bool is_usually(const char *key, const char *path)
{
    return path_matches(path, ini_words(layer_ini("common"), "usual sources", key));
}

/* The program with those of its files that the library does not give it. */
static Target target_of(const Judgement *judgement, const Program *program)
{
    Target target = scan_program_target(program);
    Strings all = target.sources;
    target.sources = (Strings){0};
    EACH (String, path, all)
        if (!is_shared_already(judgement, *path))
            PUSH(&target.sources, *path);
    return target;
}

static void add_program(Judgement *judgement, const Program *program)
{
    const Project *project = judgement->scan->project;
    const char *path = program->main->file->path;
    Target target = target_of(judgement, program);
    if (is_usually("tests", path) || starts_with(path_name(path), "test_")) {
        target.kind = TARGET_TEST;
        target.name = path_stem(path);
        if (targets_namesake(&project->targets, &target) ||
            targets_namesake(&judgement->more, &target))
            target.name = program->name;
    }
    target.installed = target.kind == TARGET_PROGRAM && !is_usually("programs", path);
    const char *clash = clash_of_target(project, &target);
    if (clash)
        refuse(judgement, program->main, format("%s. Rename one of them.", clash));
    else
        PUSH(&judgement->more.executables, target);
}

/* A listed program gains those of the new files that are its own. */
static void grow_program(Judgement *judgement, const Program *program)
{
    const Target *listed = targets_with_main(judgement->listed, program->main->file->path);
    if (!listed)
        return;
    Target target = *listed;
    target.sources = STRINGS(program->main->file->path);
    EACH (Unit *, unit, program->own)
        if (is_given(judgement, *unit))
            PUSH(&target.sources, (*unit)->file->path);
    if (target.sources.count > 1)
        PUSH(&judgement->more.executables, target);
}

static void judge_all(Judgement *judgement)
{
    EACH (Unit *, each, judgement->given) {
        const Unit *unit = *each;
        if (unit->reserve && !unit->used)
            refuse(judgement, unit, format("It is not compiled alone: %s.", unit->reserve));
        else if (unit->problem)
            refuse(judgement, unit, unit->problem);
        else if (!unit->has_main)
            judge_part(judgement, unit);
        scan_note_language(judgement->scan, &judgement->more, unit);
    }
    EACH (Program, program, judgement->scan->programs) {
        if (!is_given(judgement, program->main))
            grow_program(judgement, program);
        else if (!program->problem)
            add_program(judgement, program);
        else if (!program->main->problem)
            refuse(judgement, program->main, program->problem);
    }
}

/* The folders that every file has already, by the list, the build or an -I. */
static Strings known_folders(const Scan *scan)
{
    const Project *project = scan->project;
    Strings folders = targets_include_dirs(&project->targets, NULL);
    if (*project_convention(project, "include_dir"))
        PUSH(&folders, project_convention(project, "include_dir"));
    const char *previous = "";
    EACH (String, word, project->targets.library.flags.cppflags) {
        if (equal(previous, "-I") || equal(previous, "-isystem"))
            PUSH(&folders, path_clean(*word));
        else if (starts_with(*word, "-I") && (*word)[2])
            PUSH(&folders, path_clean(*word + 2));
        previous = *word;
    }
    return folders;
}

Targets new_files_judge(Scan *scan, Strings paths)
{
    Targets listed = scan->project->targets;
    Judgement judgement = {scan, &listed, .given = {0}};
    Strings known = known_folders(scan);
    push_all(&scan->outside, known);
    push_all(&scan->fixed, STRINGS("needs_cuda"));
    keep_units(&judgement, paths);
    scan_judge(scan);
    judgement.graph = graph_build(scan);
    judge_all(&judgement);
    if (judgement.problems.count)
        fail("Nothing was changed.", "%s", join(judgement.problems, "\n"));

    libraries_decide(scan, judgement.given);
    Strings folders = scan_include_dirs(scan, judgement.given);
    EACH (String, folder, folders)
        if (!contains(known, *folder))
            PUSH(&judgement.more.library.include_dirs, *folder);
    return judgement.more;
}
