#include "model/project.h"

#include <string.h>

#include "base/path.h"
#include "model/arch.h"
#include "model/catalog.h"
#include "model/choice.h"
#include "model/valid_names.h"

enum { LONGEST_TEXT = 2000 };

static const char *parse_name(const char *key, const char *value, Place place)
{
    const char *problem = name_problem(value);
    if (problem)
        fail_at(place,
                format("Choose another, such as %s%s%s. The folder may have any name.",
                       place.file ? "" : "--", place.file ? "" : "name=", name_suggestion(value)),
                "'%s' cannot be the project's %s: %s", value, key, problem);
    return value;
}

static const char *parse_line(const char *key, const char *value, Place place)
{
    value = trim(value);
    for (const char *c = value; *c; c += utf8_length(c))
        if (is_unprintable(c))
            fail_at(place, "Give it as one line of UTF-8 text.", "the %s holds %s", key,
                    utf8_length(c) ? "a line break or other control character"
                                   : "bytes that are not UTF-8");
    if (strlen(value) > LONGEST_TEXT)
        fail_at(place, "Shorten it, and put the rest in the README.",
                "the %s is longer than %d bytes", key, LONGEST_TEXT);
    return value;
}

static const char *parse_template(const char *key, const char *value, Place place)
{
    if (*trim(value) == '-')
        fail_at(place, "Give a folder or a git URL.", "a template's source cannot start with '-'");
    return equal_ignoring_case(trim(value), "none") ? "" : parse_line(key, value, place);
}

static const char *parse_paths(const char *key, const char *value, Place place)
{
    if (!equal(printable(value), value))
        fail_at(place, "Rename it.", "a path in '%s' is not plain UTF-8 text", key);
    return shell_line(shell_split(value));
}

static const char *parse_choices(const char *key, const char *value, Place place)
{
    return join(choice_parse_list(key, value, place), " ");
}

static const char *parse_optional_choice(const char *key, const char *value, Place place)
{
    return contains(STRINGS("", "none"), lower(trim(value))) ? "" : choice_parse(key, value, place);
}

bool switch_parse(const char *key, const char *value, Place place)
{
    const char *word = lower(trim(value));
    if (means_true(word))
        return true;
    if (*word && !means_false(word) && !equal(word, "none"))
        fail_at(place, "Use true or false.", "'%s' is not a choice for %s", value, key);
    return false;
}

static const char *parse_switch(const char *key, const char *value, Place place)
{
    return switch_parse(key, value, place) ? "true" : "false";
}

static const char *parse_rare_switch(const char *key, const char *value, Place place)
{
    return switch_parse(key, value, place) ? "true" : "";
}

static const char *parse_standard(const char *key, const char *value, Place place)
{
    const char *year = value + strcspn(value, DIGITS);
    if (*value && !contains(STRINGS("11", "14", "17", "20"), year))
        fail_at(place, "Choose from: 11, 14, 17, 20.", "'%s' is not a choice for %s", value, key);
    return year;
}

/* These go into three build languages as they stand, so they hold nothing that one would read. */
static const char *parse_flags(const char *key, const char *value, Place place)
{
    Strings flags = split(value, WHITESPACE);
    EACH (String, flag, flags)
        for (const char *c = *flag; *c; c++)
            if (**flag != '-' || !(is_word_char(*c) || is_one_of(*c, "-+=./")))
                fail_at(place,
                        "Give options made of letters, digits and -+=./_ here, and put others in "
                        "the build files.",
                        "'%s' cannot be one of the project's %s", *flag, key);
    return join(flags, " ");
}

static const char *parse_arch(const char *key, const char *value, Place place)
{
    (void)key;
    return arch_parse(value, place);
}

typedef struct {
    const char *key;
    size_t offset;
    const char *(*parse)(const char *key, const char *value, Place place);
    bool is_rare;
} Setting;

static const Setting settings[] = {
    {"name", offsetof(Project, name), parse_name, false},
    {"description", offsetof(Project, description), parse_line, false},
    {"author", offsetof(Project, author), parse_line, false},
    {"build", offsetof(Project, build), choice_parse, false},
    {"lang", offsetof(Project, lang), choice_parse, false},
    {"kind", offsetof(Project, kind), choice_parse, false},
    {"bare", offsetof(Project, bare), parse_switch, false},
    {"with", offsetof(Project, with), parse_choices, false},
    {"libs", offsetof(Project, libs), parse_choices, false},
    {"rdc", offsetof(Project, rdc), parse_switch, false},
    {"arch", offsetof(Project, arch), parse_arch, false},
    {"license", offsetof(Project, license), parse_optional_choice, false},
    {"year", offsetof(Project, year), parse_line, true},
    {"template", offsetof(Project, template), parse_template, true},
    {"commit", offsetof(Project, commit), parse_line, true},
    {"skip", offsetof(Project, skip), parse_paths, true},
    {"adopted", offsetof(Project, adopted), parse_rare_switch, true},
    {"needs_cuda", offsetof(Project, needs_cuda), parse_rare_switch, true},
    {"std", offsetof(Project, std), parse_standard, true},
    {"cppflags", offsetof(Project, cppflags), parse_flags, true},
    {"cflags", offsetof(Project, cflags), parse_flags, true},
    {"nvccflags", offsetof(Project, nvccflags), parse_flags, true},
    {"ldlibs", offsetof(Project, ldlibs), parse_flags, true},
};

static const Setting *find_setting(const char *key, Place place)
{
    for (size_t i = 0; i < COUNT(settings); i++)
        if (equal_ignoring_case(settings[i].key, key))
            return &settings[i];
    Strings keys = project_keys();
    fail_at(place, format("%sThe settings are: %s.", did_you_mean(key, keys), join(keys, ", ")),
            "there is no setting '%s'", key);
}

static String *field(Project *project, const Setting *setting)
{
    return (String *)(void *)((char *)project + setting->offset);
}

Project project_defaults(void)
{
    Project project = {0};
    Ini ini = layer_ini("common");
    for (size_t i = 0; i < COUNT(settings); i++)
        *field(&project, &settings[i]) = ini_get(ini, "defaults", settings[i].key, "");
    return project;
}

Strings project_keys(void)
{
    Strings keys = {0};
    for (size_t i = 0; i < COUNT(settings); i++)
        PUSH(&keys, settings[i].key);
    return keys;
}

const char *project_get(const Project *project, const char *key)
{
    Project copy = *project;
    return *field(&copy, find_setting(key, COMMAND_LINE));
}

void project_set(Project *project, const char *key, const char *value, Place place)
{
    const Setting *setting = find_setting(key, place);
    *field(project, setting) = setting->parse(setting->key, value, place);
}

bool project_key_is_rare(const char *key)
{
    return find_setting(key, COMMAND_LINE)->is_rare;
}

bool project_key_is_text(const char *key)
{
    return contains(STRINGS("description", "author", "template"), lower(key));
}

void project_read(Project *project, const IniEntry *entry)
{
    const char *key = find_setting(entry->key, entry->key_place)->key;
    const char *value = project_key_is_text(key) ? entry->value : entry->bare;
    project_set(project, key, value, entry->value_place);
}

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
        push_all(&libraries, ini_words(choice_ini("with", *extra), "about", "libs"));
    return libraries;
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
        const char *libraries = ini_get(ini, "about", "libs", NULL);
        if (is_on(project->adopted) && (needs_demo || libraries))
            fail_at(COMMAND_LINE,
                    libraries ? format("To link its library alone, use --libs=+%s.", libraries)
                              : "Leave it out.",
                    "--with=%s builds on the code that gvgen new writes, which this project does "
                    "not have",
                    *extra);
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
