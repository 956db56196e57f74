#include "project/sources.h"

#include "base/path.h"

static const char *const role_variables[ROLE_COUNT] = {"sources", "programs", "tests"};

Language language_of(const char *path)
{
    const char *suffix = path_suffix(path);
    if (equal(suffix, ".c"))
        return LANGUAGE_C;
    if (equal(suffix, ".cpp") || equal(suffix, ".cc") || equal(suffix, ".cxx"))
        return LANGUAGE_CXX;
    return equal(suffix, ".cu") ? LANGUAGE_CUDA : LANGUAGE_NONE;
}

Sources sources_by_convention(Strings paths)
{
    Sources sources = {0};
    Strings programs = STRINGS("src/main.*", "bench/*", "samples/*");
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

static Value *describe(const Source *source, const char *project_name)
{
    bool is_main = source->role == ROLE_PROGRAM && equal(path_stem(source->path), "main");
    Value *entry = value_record();
    value_set_text(entry, "path", source->path);
    value_set_text(entry, "program", is_main ? project_name : path_stem(source->path));
    value_set_flag(entry, "main", is_main);
    value_set_flag(entry, "cuda", language_of(source->path) == LANGUAGE_CUDA);
    return entry;
}

void sources_describe(Sources sources, const char *project_name, Value *variables)
{
    for (Role role = 0; role < ROLE_COUNT; role++) {
        Value *list = value_list();
        EACH (Source, source, sources)
            if (source->role == role)
                value_append(list, describe(source, project_name));
        value_set(variables, role_variables[role], list);
    }
}
