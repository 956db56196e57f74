#include "model/targets.h"

#include <string.h>

#include "base/map.h"
#include "base/path.h"

const char *target_usual_name(TargetKind kind, const char *path, const char *project_name)
{
    const char *stem = path_stem(path);
    if (kind == TARGET_PROGRAM && equal(stem, "main"))
        return project_name;
    return stem;
}

Target *targets_add_executable(Targets *targets, TargetKind kind, const char *path,
                               const char *project_name)
{
    Target target = {kind, target_usual_name(kind, path, project_name), .sources = STRINGS(path)};
    PUSH(&targets->executables, target);
    return &targets->executables.items[targets->executables.count - 1];
}

static Strings joined(Strings some, Strings more)
{
    Strings all = {0};
    push_all(&all, some);
    Map seen = map_of(some);
    EACH (String, each, more)
        if (map_add(&seen, *each))
            PUSH(&all, *each);
    return all;
}

Targets targets_joined(const Targets *some, const Targets *more)
{
    Targets all = {.library = some->library};
    all.library.sources = joined(some->library.sources, more->library.sources);
    all.library.include_dirs = joined(some->library.include_dirs, more->library.include_dirs);
    all.as_cuda = joined(some->as_cuda, more->as_cuda);
    EACH (Target, target, some->executables) {
        Target both = *target;
        const Target *same = targets_with_main(more, target->sources.items[0]);
        if (same)
            both.sources = joined(target->sources, same->sources);
        PUSH(&all.executables, both);
    }
    EACH (Target, target, more->executables)
        if (!targets_with_main(some, target->sources.items[0]))
            PUSH(&all.executables, *target);
    return all;
}

bool targets_are_empty(const Targets *targets)
{
    const Target *library = &targets->library;
    size_t lines = library->sources.count + library->include_dirs.count + targets->as_cuda.count;
    return lines + targets->executables.count == 0;
}

const Target *targets_with_main(const Targets *targets, const char *path)
{
    EACH (Target, target, targets->executables)
        if (equal(target->sources.items[0], path))
            return target;
    return NULL;
}

/* Automake takes a-b and a_b for one name, and some disks do A and a. */
const Target *targets_namesake(const Targets *targets, const Target *target)
{
    EACH (Target, other, targets->executables) {
        if (other->kind != target->kind || equal(other->sources.items[0], target->sources.items[0]))
            continue;
        if (equal_ignoring_case(identifier(other->name), identifier(target->name)))
            return other;
    }
    return NULL;
}

Strings targets_sources(const Targets *targets)
{
    Strings own = {0};
    EACH (Target, target, targets->executables)
        push_all(&own, target->sources);
    return joined(targets->library.sources, own);
}

Language targets_language(const Targets *targets, const char *path)
{
    if (contains(targets->as_cuda, path))
        return LANGUAGE_CUDA;
    return language_of(path);
}

Strings targets_include_dirs(const Targets *targets, const char *folder)
{
    Strings folders = {0};
    EACH (String, entry, targets->library.include_dirs) {
        const char *colon = strchr(*entry, ':');
        if (!folder && !colon)
            PUSH(&folders, *entry);
        if (!folder || !colon)
            continue;
        if (equal(path_clean(substring(*entry, (size_t)(colon - *entry))), folder))
            PUSH(&folders, colon + 1);
    }
    return folders;
}
