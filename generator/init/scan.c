#include "init/scan.h"

#include <string.h>

#include "base/path.h"
#include "base/screen.h"
#include "init/decisions.h"
#include "init/facts.h"
#include "init/guess.h"
#include "init/headers.h"
#include "init/libraries.h"
#include "init/linking.h"
#include "init/program_names.h"
#include "init/trial.h"
#include "model/source_list.h"

static const char *path_problem(const Scan *scan, const char *place, const char *path)
{
    const char *build = scan->project->build, *problem = source_list_path_problem(build, path);
    if (!problem)
        return NULL;
    return format("%s: %s cannot name '%s', since %s. Rename it%s.", place, build, path, problem,
                  source_list_path_problem("cmake", path) ? "" : ", or use --build=cmake");
}

static bool loads_kernels(const File *file)
{
    EACH (Word, word, file->uses)
        if (starts_with(word->name, "nvrtc") || starts_with(word->name, "cuModuleLoad") ||
            strstr(word->name, "LibraryLoad"))
            return true;
    return false;
}

static void read_unit(Scan *scan, Unit *unit, Strings nvcc_only)
{
    const char *path = unit->file->path;
    unit->problem = path_problem(scan, path, path);
    if (unit->language == LANGUAGE_CUDA && !ends_with(path, ".cu"))
        unit->why_cuda = "its suffix is in capitals";
    for (File *file = headers_reach(scan, unit); file; file = file->next) {
        size_t line = file == unit->file ? file->kernel_line : file->launch_line;
        if (line && file->certain && unit->language != LANGUAGE_CUDA) {
            unit->language = LANGUAGE_CUDA;
            unit->why_cuda = format("%s has kernel syntax", place_in(file, line));
        }
        EACH (Include, include, file->includes) {
            if (unit->language == LANGUAGE_CXX && file->certain && !include->conditional &&
                !include->target && path_matches(include->name, nvcc_only)) {
                unit->language = LANGUAGE_CUDA;
                unit->why_cuda =
                    format("%s includes %s", place_in(file, include->line), include->name);
            }
            if (!include->folder ||
                !source_list_path_problem(scan->project->build, include->folder))
                continue;
            if (!unit->problem && !include->conditional)
                unit->problem = path_problem(scan, place_in(file, include->line), include->folder);
        }
    }
}

static void read_units(Scan *scan)
{
    bool any_loads_kernels = false;
    Strings nvcc_only = ini_words(scan->rules, "cuda", "nvcc_only");
    for (size_t i = 0; i < scan->units.count; i++) {
        screen_progress("Reading file", i, scan->units.count);
        read_unit(scan, scan->units.items[i], nvcc_only);
    }
    screen_progress("", 0, 0);
    Strings paths = map_keys(&scan->files);
    EACH (String, path, paths)
        any_loads_kernels = any_loads_kernels || loads_kernels(map_get(&scan->files, *path));
    EACH (Unit *, each, scan->units) {
        Unit *unit = *each;
        const File *file = unit->file, *includer = file->includer;
        const char *stem = path_stem(file->path),
                   *named = map_get(&scan->named_files, path_join(file->folder, stem));
        named = named ? named : map_get(&scan->named_files, stem);
        /* A test often includes a whole program, whose main it hides. */
        bool has_main = word_find(file->definitions, "main") != NULL;
        if (includer && !(has_main && (file->inclusion->conditional ||
                                       word_find(includer->definitions, "main"))))
            unit->reserve = format("%s includes it", place_in(includer, file->inclusion->line));
        else if (named && any_loads_kernels && unit->language == LANGUAGE_CUDA && !has_main)
            unit->reserve = format("it is loaded at run time: %s", named);
    }
}

static void list_includes(Scan *scan, Units built, Sources *sources)
{
    IncludeFolders folders = headers_folders(scan, built);
    Strings users = map_keys(&folders.by_folder), told = map_keys(&folders.why);
    EACH (String, folder, folders.common)
        PUSH(sources, (Source){*folder, ROLE_INCLUDE, NULL});
    EACH (String, user, users) {
        const Strings *own = map_get(&folders.by_folder, *user);
        EACH (String, folder, *own)
            PUSH(sources, (Source){format("%s:%s", *user, *folder), ROLE_INCLUDE, NULL});
    }
    EACH (String, folder, told)
        decide(scan, format("-I%s", *folder), map_get(&folders.why, *folder));
}

static Sources list_sources(Scan *scan, Units built)
{
    Sources sources = {0};
    EACH (Unit *, each, built) {
        const Unit *unit = *each;
        if (unit->shared)
            PUSH(&sources, (Source){unit->file->path, ROLE_SOURCE, NULL});
        if (unit->why_cuda) {
            PUSH(&sources, (Source){unit->file->path, ROLE_AS_CUDA, NULL});
            decide(scan, format("%s as CUDA", unit->file->path), unit->why_cuda);
        }
        if (unit->language == LANGUAGE_CXX && !equal(scan->project->lang, "c++")) {
            scan->project->lang = "c++";
            decide(scan, "lang = c++", format("%s is C++", unit->file->path));
        }
    }
    EACH (Program, program, scan->programs) {
        if (program->problem)
            continue;
        PUSH(&sources, (Source){program->main->file->path, ROLE_PROGRAM, program->name});
        Strings own = {0};
        EACH (Unit *, unit, program->own)
            PUSH(&own, (*unit)->file->path);
        sort_strings(&own);
        EACH (String, path, own)
            PUSH(&sources, (Source){*path, ROLE_OWN, program->name});
    }
    list_includes(scan, built, &sources);
    return sources;
}

Sources scan_run(Scan *scan)
{
    scan->toolkit = nvcc_find();
    scan->architectures = nvcc_architectures(&scan->toolkit);
    if (!scan->architectures.count)
        scan->toolkit = (Toolkit){0};
    scan->system_folders = host_include_folders();
    if (scan->system_folders.count)
        push_all(&scan->system_folders, scan->toolkit.include_folders);
    Strings given = environment_words("LDLIBS", "");
    EACH (String, flag, given)
        if (starts_with(*flag, "-l") || starts_with(*flag, "-L/"))
            decide_setting(scan, "ldlibs", *flag, "LDLIBS has it");
    read_units(scan);
    trial_run(scan);
    guess_symbols(scan);
    linking_run(scan);
    program_names_choose(scan);

    bool any_program = false;
    EACH (Program, program, scan->programs)
        any_program = any_program || !program->problem;
    Units built = {0};
    EACH (Unit *, unit, scan->units)
        if ((*unit)->used || (*unit)->shared)
            PUSH(&built, *unit);
    if (!built.count || (scan->programs.count && !any_program))
        return (Sources){0};
    if (!scan->programs.count) {
        scan->project->kind = "library";
        decide(scan, "kind = library", "no file has a main");
    }
    libraries_decide(scan, built);
    return list_sources(scan, built);
}
