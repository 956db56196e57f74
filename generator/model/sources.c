#include "model/sources.h"

#include <string.h>

#include "base/map.h"
#include "base/path.h"

/* What one line of a list needs to know about the others. */
typedef struct {
    const Value *variables;
    Map as_cuda, programs, objects, own; /* `own` maps a program's name to its other files */
} Context;

const char *role_variable(Role role)
{
    static const char *const names[ROLE_COUNT] = {"sources", "programs", "tests", "include_dirs",
                                                  "as_cuda"};
    return names[role];
}

Sources sources_by_convention(Strings paths)
{
    Sources sources = {0};
    Strings programs = STRINGS("src/main.*", "bench/*", "samples/*", "mpi/*");
    EACH (String, path, paths) {
        if (language_of(*path) == LANGUAGE_NONE)
            continue;
        if (path_matches(*path, programs))
            PUSH(&sources, (Source){*path, ROLE_PROGRAM, NULL});
        else if (starts_with(*path, "tests/"))
            PUSH(&sources, (Source){*path, ROLE_TEST, NULL});
        else if (starts_with(*path, "src/"))
            PUSH(&sources, (Source){*path, ROLE_SOURCE, NULL});
    }
    return sources;
}

static const char *usual_name(const Source *source, const char *project_name)
{
    const char *stem = path_stem(source->path);
    return source->role == ROLE_PROGRAM && equal(stem, "main") ? project_name : stem;
}

const char *source_program(const Source *source, const char *project_name)
{
    return source->program ? source->program : usual_name(source, project_name);
}

const char *source_include_for(const Source *source, const char *folder)
{
    const char *colon = strchr(source->path, ':');
    if (source->role != ROLE_INCLUDE || !colon != !folder)
        return NULL;
    if (!folder)
        return source->path;
    return starts_with(source->path, folder) && source->path + strlen(folder) == colon ? colon + 1
                                                                                       : NULL;
}

static const char *without_suffix(const char *path)
{
    return substring(path, (size_t)(path_suffix(path) - path));
}

static Language language_in(const Context *context, const char *path)
{
    return map_get(&context->as_cuda, path) ? LANGUAGE_CUDA : language_of(path);
}

/* Whether its suffix misleads, or an object at its own path would meet another object or a program.
 */
static bool is_awkward(const Context *context, const char *path)
{
    const Strings *twins = map_get(&context->objects, without_suffix(path));
    const char *suffix = path_suffix(path);
    return value_is_true(value_get(context->variables, "adopted")) &&
           (map_get(&context->as_cuda, path) || !equal(suffix, lower(suffix)) ||
            (twins && twins->count > 1 && !equal(suffix, ".cu")) ||
            map_get(&context->programs, substring(path, strcspn(path, "/"))));
}

static Value *describe_file(const Context *context, const char *path)
{
    Value *entry = value_record();
    value_set_text(entry, "path", path);
    value_set_flag(entry, "spaced", strpbrk(path, " ()='") != NULL);
    value_set_flag(entry, "cuda", language_in(context, path) == LANGUAGE_CUDA);
    value_set_flag(entry, "awkward", is_awkward(context, path));
    value_set_text(entry, "proper_suffix", language_suffix(language_in(context, path)));
    return entry;
}

static Value *describe(const Context *context, const Source *source)
{
    const char *project_name = value_get(context->variables, "name")->text;
    const char *program = source_program(source, project_name);
    const Strings *found = source->role == ROLE_PROGRAM ? map_get(&context->own, program) : NULL;
    Strings own = found ? *found : (Strings){0};
    bool is_main = source->role == ROLE_PROGRAM && equal(program, project_name);
    bool needs_cuda = language_in(context, source->path) == LANGUAGE_CUDA;
    Value *entry = describe_file(context, source->path), *files = value_list();
    EACH (String, path, own) {
        value_append(files, describe_file(context, *path));
        needs_cuda = needs_cuda || language_in(context, *path) == LANGUAGE_CUDA;
    }
    value_set(entry, "own", files);
    value_set_text(entry, "program", program);
    value_set_flag(entry, "named", own.count || !equal(program, usual_name(source, project_name)));
    value_set_flag(entry, "cuda", needs_cuda);
    value_set_flag(entry, "main", is_main);
    value_set_flag(entry, "installed",
                   is_main && value_is_true(value_get(context->variables, "app")) &&
                       !value_is_true(value_get(context->variables, "adopted")));
    return entry;
}

static Context context_of(Sources sources, const Value *variables)
{
    Context context = {.variables = variables};
    EACH (Source, source, sources) {
        if (source->role == ROLE_AS_CUDA)
            map_add(&context.as_cuda, source->path);
        else if (source->role != ROLE_INCLUDE)
            push_unique(map_make(&context.objects, without_suffix(source->path), sizeof(Strings)),
                        source->path);
        if (source->role == ROLE_PROGRAM)
            map_add(&context.programs, source_program(source, value_get(variables, "name")->text));
        if (source->role == ROLE_OWN) {
            Strings *files = map_make(&context.own, source->program, sizeof *files);
            PUSH(files, source->path);
        }
    }
    return context;
}

void sources_describe(Sources sources, Value *variables)
{
    Context context = context_of(sources, variables);
    Strings as_cuda = map_keys(&context.as_cuda);
    for (Role role = 0; role < ROLE_OWN; role++) {
        Value *list = value_list();
        EACH (Source, source, sources)
            if (source->role == role && role != ROLE_AS_CUDA)
                value_append(list, describe(&context, source));
        for (size_t i = 0; role == ROLE_AS_CUDA && i < as_cuda.count; i++)
            value_append(list, describe_file(&context, as_cuda.items[i]));
        value_set(variables, role_variable(role), list);
    }
}
