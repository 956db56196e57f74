#include "project/team.h"

#include <string.h>

#include "base/disk.h"
#include "base/path.h"
#include "base/scratch.h"
#include "template/fetch.h"

#define VARIABLE "variable "

static void check_name(const char *key, Place place)
{
    if (!*key || !equal(identifier(key), replace_all(key, "-", "_")))
        fail_at(place, "Use ASCII letters, digits, '_' and '-'.", "'%s' cannot name a variable",
                key);
}

static Variable *find_variable(const Project *project, const char *key)
{
    EACH (Variable, variable, project->variables)
        if (equal(variable->key, key))
            return variable;
    return NULL;
}

void team_set(Project *project, const char *key, const char *value, Place place)
{
    check_name(key, place);
    Variables before = project->variables; /* other copies of the project share these */
    project->variables = (Variables){0};
    EACH (Variable, variable, before)
        if (!equal(variable->key, key))
            PUSH(&project->variables, *variable);
    PUSH(&project->variables, (Variable){key, value, place});
}

static bool is_variable(const char *section)
{
    return starts_with(lower(section), VARIABLE);
}

static void check_entry(const IniEntry *entry)
{
    Strings keys = is_variable(entry->section) ? STRINGS("default", "choices", "required", "help")
                   : ini_in(entry, "files")    ? STRINGS("drop", "ignore", "once")
                   : ini_in(entry, "about")    ? STRINGS("summary")
                                               : (Strings){0};
    if (!keys.count)
        fail_at(entry->key_place, "The sections are [about], [files] and [variable NAME].",
                "there is no section [%s]", entry->section);
    if (!contains(keys, lower(entry->key)))
        fail_at(
            entry->key_place,
            format("%sThe keys here are: %s.", did_you_mean(entry->key, keys), join(keys, ", ")),
            "there is no key '%s' in [%s]", entry->key, entry->section);
}

static const char *check_choice(Strings choices, const Variable *variable)
{
    EACH (String, choice, choices)
        if (equal_ignoring_case(*choice, variable->value))
            return *choice;
    if (choices.count)
        fail_at(variable->place, format("Choose from: %s.", join(choices, ", ")),
                "'%s' is not a choice for %s", variable->value, variable->key);
    return variable->value;
}

static Value *value_of(const char *text)
{
    return equal(text, "true") || equal(text, "false") ? value_flag(equal(text, "true"))
                                                       : value_text(text);
}

/* `entries` are those of one [variable NAME] section. */
static const char *declare(const Project *project, const Renderer *renderer, Ini entries,
                           Value *values)
{
    const char *section = entries.items[0].section;
    Variable variable = {trim(section + strlen(VARIABLE)), "", entries.items[0].key_place};
    check_name(variable.key, variable.place);
    const Variable *given = find_variable(project, variable.key);
    Strings choices = split(ini_get(entries, section, "choices", ""), "," WHITESPACE);
    bool required = contains(STRINGS("true", "yes", "on", "1"),
                             lower(ini_get(entries, section, "required", "")));
    if (required && !(given && *given->value))
        fail_at(COMMAND_LINE,
                trim(format("Give it with --set %s=VALUE. %s", variable.key,
                            ini_get(entries, section, "help", ""))),
                "the template needs a value for '%s'", variable.key);
    variable.value = choices.count ? choices.items[0] : "";
    EACH (IniEntry, entry, entries)
        if (equal_ignoring_case(entry->key, "default"))
            variable = (Variable){variable.key, render_entry(renderer, entry), entry->value_place};
    value_set(values, variable.key, value_of(check_choice(choices, given ? given : &variable)));
    return variable.key;
}

static Value *values_for(const Project *project, const Renderer *renderer, Ini ini)
{
    enum { MOST_ENTRIES = 2000 };
    if (ini.count > MOST_ENTRIES)
        fail_at(ini.items[MOST_ENTRIES].key_place, "Shorten it.", "this file has more than %d keys",
                MOST_ENTRIES);
    Value *values = value_record();
    EACH (Variable, variable, project->variables)
        value_set(values, variable->key, value_of(variable->value));
    Strings declared = {0};
    for (size_t i = 0, first = 0; i < ini.count; i++) {
        check_entry(&ini.items[i]);
        if (i + 1 < ini.count && ini.items[i + 1].section == ini.items[i].section)
            continue;
        if (is_variable(ini.items[i].section))
            PUSH(&declared,
                 declare(project, renderer, (Ini){ini.items + first, i + 1 - first}, values));
        first = i + 1;
    }
    EACH (Variable, variable, project->variables)
        if (declared.count && !variable->place.file && !contains(declared, variable->key))
            fail_at(COMMAND_LINE,
                    format("%sIt has: %s.", did_you_mean(variable->key, declared),
                           join(declared, ", ")),
                    "the template has no variable '%s'", variable->key);
    return values;
}

static const char *trust_file(void)
{
    const char *folder = disk_user_folder("XDG_STATE_HOME", ".local/state");
    return folder ? path_join(folder, "templates") : NULL;
}

/* A cloned gvgen.ini could name any of the user's folders, and have it copied into the project. */
static bool is_trusted(const Layer *layer, const char *source, const char *root)
{
    EACH (LayerFile, file, layer->files)
        if (file->is_template)
            return true;
    return layer->has_ini || layer->partials.count || path_within(source, root) != source ||
           (trust_file() && contains(split_lines(disk_text(trust_file())), source));
}

Renderer team_renderer(Project *project, const char *root, bool was_named)
{
    Renderer built_in = renderer_for(project);
    if (!*project->template) {
        EACH (Variable, variable, project->variables)
            if (!variable->place.file)
                fail_at(COMMAND_LINE, "Name one with --template, or leave --set out.",
                        "--set gives a variable to a team's template, and there is none");
        project->commit = "";
        return built_in;
    }
    root = disk_resolve(root);
    const char *source = fetch_locate(project->template, was_named ? "." : root);
    if (path_within(root, source) != root)
        fail("Keep the template in a folder of its own.",
             "the template '%s' holds the project itself", source);
    Fetched fetched = fetch_template(source);
    source = fetch_without_secrets(source);
    if (!was_named && !is_trusted(&fetched.layer, source, root))
        fail(format("If it is your team's template, confirm that once: gvgen update --template=%s",
                    shell_word(source)),
             "gvgen.ini names '%s', which has no template.ini or .mustache file", source);
    if (was_named)
        project_set(project, "template", path_within(source, root), COMMAND_LINE);
    project->commit = fetched.commit;

    Renderer renderer = renderer_for(project);
    renderer_add_team(&renderer, fetched.layer, values_for(project, &built_in, fetched.layer.ini));
    return renderer;
}

void team_trust(const Renderer *renderer, const Project *project, const char *root)
{
    if (!*project->template || !trust_file())
        return;
    const char *source = fetch_locate(project->template, disk_resolve(root));
    if (!is_trusted(&renderer->layers.items[renderer->layers.count - 1], source,
                    disk_resolve(root)))
        scratch_append(trust_file(), format("%s\n", source));
}
