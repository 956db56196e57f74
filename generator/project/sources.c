#include "project/sources.h"

#include <string.h>

#include "base/path.h"

static const char *const role_variables[ROLE_COUNT] = {"sources", "programs", "tests"};

Sources sources_by_convention(Strings paths)
{
    Sources sources = {0};
    Strings programs = STRINGS("src/main.*", "bench/*", "samples/*", "mpi/*");
    EACH (String, path, paths) {
        if (language_of(*path) == LANGUAGE_NONE)
            continue;
        if (path_matches(*path, programs))
            PUSH(&sources, (Source){*path, ROLE_PROGRAM});
        else if (starts_with(*path, "tests/"))
            PUSH(&sources, (Source){*path, ROLE_TEST});
        else if (starts_with(*path, "src/"))
            PUSH(&sources, (Source){*path, ROLE_SOURCE});
    }
    return sources;
}

static bool is_main(const Source *source)
{
    return source->role == ROLE_PROGRAM && equal(path_stem(source->path), "main");
}

const char *source_program(const Source *source, const char *project_name)
{
    return is_main(source) ? project_name : path_stem(source->path);
}

Value *source_describe(const Source *source, const Value *variables)
{
    const char *project_name = value_get(variables, "name")->text;
    Value *entry = value_record();
    value_set_text(entry, "path", source->path);
    value_set_text(entry, "program", source_program(source, project_name));
    value_set_flag(entry, "main", is_main(source));
    value_set_flag(entry, "installed",
                   is_main(source) && value_is_true(value_get(variables, "app")));
    value_set_flag(entry, "spaced", strpbrk(source->path, " ()='") != NULL);
    value_set_flag(entry, "cuda", language_of(source->path) == LANGUAGE_CUDA);
    return entry;
}

void sources_describe(Sources sources, Value *variables)
{
    for (Role role = 0; role < ROLE_COUNT; role++) {
        Value *list = value_list();
        EACH (Source, source, sources)
            if (source->role == role)
                value_append(list, source_describe(source, variables));
        value_set(variables, role_variables[role], list);
    }
}
