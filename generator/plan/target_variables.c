#include "plan/target_variables.h"

#include <string.h>

#include "base/path.h"
#include "model/source_list.h"

/* What one line of a list needs to know about the others. */
typedef struct {
    const Project *project;
    Map as_cuda, programs;
    Map objects; /* the sources that Automake would compile to each object */
} Context;

static Language language_in(const Context *context, const char *path)
{
    return map_get(&context->as_cuda, path) ? LANGUAGE_CUDA : language_of(path);
}

static const char *object_of(const char *path, TargetKind kind)
{
    return source_list_object(path, kind == TARGET_LIBRARY);
}

/* Whether its suffix misleads, or an object at its own path would meet another object or a program.
 */
static bool is_awkward(const Context *context, const char *path, TargetKind kind)
{
    const char *suffix = path_suffix(path);
    if (map_get(&context->as_cuda, path) || !equal(suffix, lower(suffix)))
        return true;
    if (map_get(&context->programs, substring(path, strcspn(path, "/"))))
        return true;
    const Strings *twins = map_get(&context->objects, object_of(path, kind));
    return twins && twins->count > 1 && !equal(suffix, ".cu");
}

static Value *describe_file(const Context *context, const char *path, TargetKind kind)
{
    Value *entry = value_record();
    value_set_text(entry, "path", path);
    value_set_flag(entry, "spaced", strpbrk(path, " ()='") != NULL);
    value_set_flag(entry, "cuda", language_in(context, path) == LANGUAGE_CUDA);
    value_set_flag(entry, "awkward", is_awkward(context, path, kind));
    value_set_text(entry, "proper_suffix", language_suffix(language_in(context, path)));
    return entry;
}

static Value *describe(const Context *context, const Target *target)
{
    const Project *project = context->project;
    const char *first = target->sources.items[0];
    Value *entry = describe_file(context, first, target->kind);
    Value *own = value_list();
    for (size_t i = 1; i < target->sources.count; i++)
        value_append(own, describe_file(context, target->sources.items[i], target->kind));
    EACH (String, path, target->sources)
        if (language_in(context, *path) == LANGUAGE_CUDA)
            value_set_flag(entry, "cuda", true);

    bool has_usual_name =
        equal(target->name, target_usual_name(target->kind, first, project->name));
    bool is_main = target->kind == TARGET_PROGRAM && equal(target->name, project->name);
    bool is_installed_main = is_main && project_installs_main(project);
    bool asks = target->installed && !is_installed_main && !project_installs_all(project);
    value_set(entry, "own", own);
    value_set_text(entry, "program", target->name);
    value_set_flag(entry, "named", target->sources.count > 1 || !has_usual_name);
    value_set_flag(entry, "main", is_main);
    value_set_flag(entry, "installed", is_installed_main || asks);
    value_set_flag(entry, "asks_to_install", asks);
    return entry;
}

static Value *describe_each(const Context *context, Strings paths)
{
    Value *list = value_list();
    EACH (String, path, paths) {
        Target alone = {TARGET_LIBRARY, path_stem(*path), .sources = {path, 1}};
        value_append(list, describe(context, &alone));
    }
    return list;
}

static Value *describe_kind(const Context *context, const Targets *targets, TargetKind kind)
{
    Value *list = value_list();
    EACH (Target, target, targets->executables)
        if (target->kind == kind)
            value_append(list, describe(context, target));
    return list;
}

static void add_objects(Context *context, const Target *target)
{
    EACH (String, path, target->sources)
        push_unique(map_make(&context->objects, object_of(*path, target->kind), sizeof(Strings)),
                    *path);
}

Value *target_variables(const Project *project, const Targets *some)
{
    const Targets *all = &project->targets;
    Context context = {project, .as_cuda = map_of(all->as_cuda)};
    add_objects(&context, &all->library);
    EACH (Target, target, all->executables) {
        add_objects(&context, target);
        if (target->kind == TARGET_PROGRAM)
            map_add(&context.programs, target->name);
    }
    Value *variables = value_record();
    value_set(variables, "sources", describe_each(&context, some->library.sources));
    value_set(variables, "programs", describe_kind(&context, some, TARGET_PROGRAM));
    value_set(variables, "tests", describe_kind(&context, some, TARGET_TEST));
    value_set(variables, "include_dirs", describe_each(&context, some->library.include_dirs));
    value_set(variables, "as_cuda", describe_each(&context, some->as_cuda));
    return variables;
}
