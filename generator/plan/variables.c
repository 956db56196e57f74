#include "plan/variables.h"

#include <string.h>

#include "base/path.h"
#include "base/version.h"
#include "model/catalog.h"
#include "model/choice.h"
#include "model/python_package.h"
#include "model/settings.h"
#include "model/source_list.h"
#include "plan/flag_variables.h"
#include "plan/module_variables.h"
#include "source/identifiers.h"

/* A flag for each choice in the group, such as with.bench. */
static Value *flags_for(const char *group, Strings words)
{
    Value *flags = value_record();
    Strings names = layer_names(group);
    EACH (String, name, names)
        value_set_flag(flags, *name, contains(words, *name));
    return flags;
}

static void append_pair(Value *list, const char *key, const char *value)
{
    Value *pair = value_record();
    value_set_text(pair, "key", key);
    value_set_text(pair, "value", value);
    value_append(list, pair);
}

static bool is_recorded(const Project *project, const char *key)
{
    if (project_key_is_rare(key))
        return *project_get(project, key) != '\0';
    if (is_on(project->attached))
        return contains(ini_words(layer_ini("attach/common"), "attach", "shown"), key);
    return true;
}

static Value *record_of(const Project *project)
{
    Value *gvgen = value_record(), *settings = value_list(), *given = value_list();
    Strings keys = project_keys();
    EACH (String, key, keys)
        if (is_recorded(project, *key))
            append_pair(settings, *key, project_get(project, *key));
    EACH (Variable, variable, project->variables)
        append_pair(given, variable->key, variable->value);
    Value *by_file = value_list();
    EACH (FileFlags, line, project->file_flags)
        append_pair(by_file, line->pattern, shell_line(line->words));
    value_set(gvgen, "file_flags", by_file);
    value_set_flag(gvgen, "has_file_flags", project->file_flags.count > 0);
    value_set_text(gvgen, "version", GVGEN_VERSION);
    value_set_text(gvgen, "format", PROJECT_FORMAT);
    value_set(gvgen, "settings", settings);
    value_set(gvgen, "variables", given);
    value_set_flag(gvgen, "has_variables", project->variables.count > 0);
    return gvgen;
}

/* A namespace cannot share its name with anything else at file scope. */
static const char *namespace_of(const Project *project)
{
    const char *name = lower(identifier(project->name));
    bool is_taken = equal(project->lang, "c++") &&
                    (identifier_is_keyword(name) || identifier_is_system(name) ||
                     path_matches(name, ini_words(choice_ini("lang", "c++"), "lang", "taken")));
    return is_taken ? format("%s_ns", name) : name;
}

/* A library's public names start with the project's, in each of C's three styles. */
static void add_prefixes(Value *variables, const Project *project)
{
    const char *prefix =
        project_is_library(project) ? format("%s_", lower(identifier(project->name))) : "";
    Buffer camel = {0};
    Strings words = split(prefix, "_");
    EACH (String, word, words)
        buffer_printf(&camel, "%c%s", *upper(*word), *word + 1);
    value_set_text(variables, "prefix", prefix);
    value_set_text(variables, "Prefix", buffer_string(&camel));
    value_set_text(variables, "PREFIX", upper(prefix));
}

/* The libraries that come with the toolkit, or false if there are none. */
static Value *toolkit_libraries(Strings libraries)
{
    Strings names = {0}, flags = {0}, targets = {0};
    Value *options = value_list(), *all = value_record();
    bool has_stubs = false;
    EACH (String, library, libraries) {
        Ini ini = choice_ini("libs", *library);
        push_all(&names, ini_words(ini, "toolkit", "file"));
        push_all(&flags, ini_words(ini, "toolkit", "flags"));
        push_all(&targets, ini_words(ini, "toolkit", "cmake"));
        if (ini_get(ini, "toolkit", "stub", NULL))
            has_stubs = true;
        if (!ini_get(ini, "toolkit", "option", NULL))
            continue;
        Value *option = value_record();
        value_set_text(option, "option", ini_get(ini, "toolkit", "option", ""));
        value_set_text(option, "note", ini_get(ini, "toolkit", "note", ""));
        value_append(options, option);
    }
    value_set_text(all, "names", join(names, " "));
    value_set_text(all, "flags", join(flags, " "));
    value_set_text(all, "targets", join(targets, " "));
    value_set(all, "options", options);
    value_set_flag(all, "stubs", has_stubs);
    return names.count ? all : value_flag(false);
}

/* The versions of NVIDIA's containers that can build for the project's architectures. The usual
 * one is the newest of those, and `driver` is what it needs. */
static Value *cuda_images(const Project *project)
{
    Strings versions = {0}, architectures = split(project->arch, " ");
    Ini ini = layer_ini("common");
    const char *oldest = NULL;
    EACH (IniEntry, image, ini) {
        if (!ini_in(image, "images"))
            continue;
        if (!oldest)
            oldest = image->key;
        const char *after_driver = image->value + strcspn(image->value, " ");
        if (!path_any_matches(architectures, split(after_driver, " ")))
            PUSH(&versions, image->key);
    }
    if (!versions.count)
        PUSH(&versions, oldest);
    const char *usual = versions.items[versions.count - 1];
    Value *images = value_record();
    value_set_text(images, "versions", format("\"%s\"", join(versions, "\", \"")));
    value_set_text(images, "usual", usual);
    value_set_text(images, "driver", ini_words(ini, "images", usual).items[0]);
    return images;
}

/* Whether the sources and the rules for their format are both gvgen's, and so agree. */
static bool starts_formatted(const Project *project)
{
    if (is_on(project->adopted))
        return false;
    Strings rules = STRINGS(".clang-format", "scripts/format");
    return !path_any_matches(rules, project_skip_patterns(project));
}

static void add_choices(Value *variables, const Project *project)
{
    Ini build = choice_ini("build", project->build);
    value_set_text(variables, "build_target", ini_get(build, "system", "target", ""));
    value_set_text(variables, "source_list", source_list_name(project->build));
    value_set_flag(variables, "cxx", equal(project->lang, "c++"));
    value_set_text(variables, "suffix",
                   ini_get(choice_ini("lang", project->lang), "lang", "suffix", ""));
    /* An attached project takes only its names from its kind: the user's build does the rest. */
    bool builds_library = project_is_library(project) && !is_on(project->attached);
    value_set_flag(variables, "app", !builds_library);
    value_set_flag(variables, "library", builds_library);
    value_set_text(variables, "kind_noun",
                   ini_get(choice_ini("kind", project->kind), "about", "noun", ""));
    value_set_flag(variables, "bare", is_on(project->bare));
    value_set_flag(variables, "rdc", is_on(project->rdc));
    value_set(variables, "with", flags_for("with", split(project->with, " ")));
    Strings systems = layer_names("build");
    EACH (String, system, systems)
        value_set_flag(variables, *system, equal(*system, project->build));
    value_set(variables, "cuda_images", cuda_images(project));
}

static void add_conventions(Value *variables, const Project *project)
{
    value_set_flag(variables, "adopted", is_on(project->adopted));
    value_set_flag(variables, "attached", is_on(project->attached));
    value_set_flag(variables, "starts_formatted", starts_formatted(project));
    value_set_flag(variables, "own_vscode_tasks",
                   path_matches(".vscode/tasks.json", project_skip_patterns(project)));
    value_set_flag(variables, "needs_cuda", is_on(project->needs_cuda));
    value_set_flag(variables, "installs_all", project_installs_all(project));
    value_set_flag(variables, "installs_main", project_installs_main(project));
    value_set_text(variables, "std", project_standard(project));
    Ini ini = project_conventions(project);
    EACH (IniEntry, entry, ini)
        if (ini_in(entry, "conventions"))
            value_set_text(variables, entry->key, entry->value);
}

static void add_needs(Value *variables, Target library)
{
    Dependencies needs = library.dependencies;
    size_t linked = needs.libraries.count + needs.packages.count + library.flags.ldlibs.count;
    value_set_flag(variables, "libraries", linked > 0);
    value_set(variables, "libs", flags_for("libs", needs.libraries));
    value_set(variables, "cuda_libs", toolkit_libraries(needs.libraries));
    value_set_text(variables, "packages", join(needs.packages, " "));
    Strings keys = flags_keys();
    EACH (String, key, keys)
        value_set_text(variables, *key, shell_line(*flags_field(&library.flags, *key)));
    flag_variables(variables, &library.flags);
}

static void add_python(Value *variables, const Project *project)
{
    Value *python = value_record();
    bool is_wanted = python_is_on(project);
    value_set_text(python, "package", is_wanted ? python_package(project) : "");
    value_set_text(python, "distribution", is_wanted ? python_distribution(project) : "");
    value_set(variables, "python", python);
}

static void add_version(Value *variables, const char *version)
{
    value_set_text(variables, "project_version", version);
    value_set_text(variables, "soversion", substring(version, strcspn(version, ".")));
    value_set_text(variables, "libtool_version", replace_all(version, ".", ":"));
}

Value *variables_of(const Project *project)
{
    Value *variables = value_record();
    value_set(variables, "gvgen", record_of(project));
    Strings plain = STRINGS("name", "description", "author", "arch", "build", "lang", "kind",
                            "license", "year");
    EACH (String, key, plain)
        value_set_text(variables, *key, project_get(project, *key));
    value_set_text(variables, "ident", lower(identifier(project->name)));
    value_set_text(variables, "macro", upper(identifier(project->name)));
    const char *space = namespace_of(project);
    value_set_text(variables, "namespace", space);
    value_set_text(variables, "mangled_namespace", format("%zu%s", strlen(space), space));
    add_prefixes(variables, project);
    add_choices(variables, project);
    add_conventions(variables, project);
    add_needs(variables, project->targets.library);
    bool has_cuda_libs = value_is_true(value_get(variables, "cuda_libs"));
    value_set_flag(variables, "library_checks",
                   has_cuda_libs && project_can_check_libraries(project));
    module_variables(variables, project);
    add_python(variables, project);
    add_version(variables, project_version(project));
    return variables;
}
