#include "model/project.h"

#include <string.h>

#include "base/path.h"
#include "model/catalog.h"
#include "model/choice.h"
#include "model/forced_headers.h"
#include "model/valid_names.h"

bool is_on(const char *setting)
{
    return equal(setting, "true");
}

bool has_word(const char *setting, const char *word)
{
    return contains(split(setting, " "), word);
}

Strings project_libraries(const Project *project)
{
    Strings libraries = split(project->libs, " "), extras = split(project->with, " ");
    EACH (String, extra, extras)
        push_all(&libraries, ini_words(choice_ini("with", *extra), "build", "libs"));
    return libraries;
}

void project_add_file_flag(Project *project, const char *path, const char *word)
{
    FileFlags added = {path, .place = COMMAND_LINE};
    FileFlagsList lines = {0}; /* a new list, since other copies of the project share the old one */
    EACH (FileFlags, line, project->file_flags) {
        if (equal(line->pattern, path))
            push_all(&added.words, line->words);
        else
            PUSH(&lines, *line);
    }
    PUSH(&added.words, word);
    PUSH(&lines, added);
    project->file_flags = lines;
}

void project_configure_targets(Project *project)
{
    Target *library = &project->targets.library;
    library->flags = (Flags){shell_split(project->cppflags), shell_split(project->cflags),
                             shell_split(project->cxxflags), shell_split(project->nvccflags),
                             shell_split(project->ldlibs),   .by_file = {0}};
    EACH (FileFlags, line, project->file_flags)
        PUSH(&library->flags.by_file, *line);
    forced_headers_apply(split(project->with, " "), &library->flags);
    library->dependencies = (Dependencies){project_libraries(project), split(project->pkg, " ")};
}

bool project_installs_all(const Project *project)
{
    return !project_is_library(project) && is_on(project->adopted);
}

bool project_installs_main(const Project *project)
{
    return !project_is_library(project) && !is_on(project->adopted);
}

bool project_can_check_libraries(const Project *project)
{
    return !is_on(project->adopted) || project->gained_helpers;
}

const char *project_version(const Project *project)
{
    return *project->version ? project->version : "0.1.0";
}

Ini project_conventions(const Project *project)
{
    if (is_on(project->attached))
        return layer_ini("attach/common");
    return layer_ini(is_on(project->adopted) ? "common/+adopted" : "common");
}

const char *project_convention(const Project *project, const char *key)
{
    return ini_get(project_conventions(project), "conventions", key, "");
}

const char *project_standard(const Project *project)
{
    return *project->std ? project->std : "17";
}

Strings project_skip_paths(const Project *project)
{
    Strings words = shell_split(project->skip), paths = {0};
    EACH (String, word, words) {
        const char *path = substring(*word, strlen(*word) - ends_with(*word, ","));
        if (*path)
            PUSH(&paths, path);
    }
    return paths;
}

Strings project_skip_patterns(const Project *project)
{
    Strings paths = project_skip_paths(project), patterns = {0};
    EACH (String, path, paths)
        push_all(&patterns, path_patterns(*path));
    return patterns;
}

bool project_is_library(const Project *project)
{
    return equal(project->kind, "library");
}

void project_check(const Project *project)
{
    const char *reason = name_reserved_by(choice_ini("kind", project->kind), project->name);
    if (reason)
        fail_at(COMMAND_LINE, format("Choose another, such as --name=my-%s.", project->name),
                "'%s' cannot be the project's name: %s", project->name, reason);
    Strings extras = split(project->with, " ");
    EACH (String, extra, extras) {
        Ini ini = choice_ini("with", *extra);
        bool needs_demo = ini_get(ini, "about", "needs_demo", NULL);
        const char *libraries = ini_get(ini, "build", "libs", NULL);
        if (is_on(project->adopted) && (needs_demo || libraries))
            fail_at(COMMAND_LINE,
                    libraries ? format("To link its library alone, use --libs=+%s.", libraries)
                              : "Leave it out.",
                    "--with=%s builds on the code that gvgen new writes, which this project does "
                    "not have",
                    *extra);
        const char *build = ini_get(ini, "about", "needs_build", project->build);
        if (!equal(build, project->build))
            fail_at(COMMAND_LINE,
                    format("Use --build=%s. A project that exists moves there with 'gvgen update "
                           "--build=%s', and drops this part with 'gvgen update --with=-%s'.",
                           build, build, *extra),
                    "--with=%s works with the %s build, and not with %s", *extra, build,
                    project->build);
        if (is_on(project->bare) && needs_demo)
            fail_at(COMMAND_LINE, "Leave one of them out.",
                    "--with=%s uses vector_add, which --bare leaves out", *extra);
    }
}

void variable_check_name(const char *key, Place place)
{
    if (!*key || !equal(identifier(key), replace_all(key, "-", "_")))
        fail_at(place, "Use ASCII letters, digits, '_' and '-'.", "'%s' cannot name a variable",
                key);
}

Map variables_by_key(Variables variables)
{
    Map map = {0};
    EACH (Variable, variable, variables)
        map_put(&map, variable->key, variable);
    return map;
}

void project_set_variables(Project *project, Variables given)
{
    Variables all = {0}; /* a new list, since other copies of the project share the old one */
    EACH (Variable, variable, project->variables)
        PUSH(&all, *variable);
    EACH (Variable, variable, given) {
        variable_check_name(variable->key, variable->place);
        PUSH(&all, *variable);
    }
    Map last = variables_by_key(all);
    project->variables = (Variables){0};
    EACH (Variable, variable, all)
        if (map_get(&last, variable->key) == variable)
            PUSH(&project->variables, *variable);
}
