#include "plan/team_variables.h"

#include <string.h>

#include "base/map.h"
#include "model/settings.h"
#include "plan/declarations.h"

#define VARIABLE "variable "

/* One [variable NAME] section. */
typedef struct {
    const char *name, *help;
    Strings choices;
    bool required;
    const IniEntry *fallback; /* its default, or NULL */
} Declaration;

static bool is_variable(const char *section)
{
    return starts_with(lower(section), VARIABLE);
}

static Strings keys_of(const IniEntry *entry)
{
    if (is_variable(entry->section))
        return STRINGS("default", "choices", "required", "help");
    if (ini_in(entry, "files"))
        return STRINGS("drop", "ignore", "once");
    if (ini_in(entry, "sources"))
        return STRINGS("sources", "programs", "installed", "tests", "unbuilt");
    if (ini_in(entry, "build"))
        return declarations_build_keys();
    if (ini_in(entry, "about"))
        return STRINGS("summary");
    fail_at(entry->key_place,
            "The sections are [about], [files], [sources], [build], [flags] and [variable NAME].",
            "there is no section [%s]", entry->section);
}

static void check_entry(const IniEntry *entry)
{
    if (ini_in(entry, "flags"))
        return;
    Strings keys = keys_of(entry);
    if (!contains(keys, lower(entry->key)))
        fail_at(
            entry->key_place,
            format("%sThe keys here are: %s.", did_you_mean(entry->key, keys), join(keys, ", ")),
            "there is no key '%s' in [%s]", entry->key, entry->section);
}

/* Choices such as "#fff #000" follow no choice, so they are not a comment. */
static Strings choices_in(const IniEntry *entry)
{
    bool starts_with_hash = *entry->value == '#' && is_word_char(entry->value[1]);
    return split(starts_with_hash ? entry->value : entry->bare, "," WHITESPACE);
}

static Declaration read_declaration(Ini ini, const IniHeading *heading)
{
    Declaration declaration = {.name = trim(heading->name + strlen(VARIABLE)), .help = ""};
    variable_check_name(declaration.name, heading->place);
    for (size_t i = 0; i < heading->count; i++) {
        const IniEntry *entry = &ini.items[heading->first + i];
        const char *key = lower(entry->key);
        if (equal(key, "default"))
            declaration.fallback = entry;
        else if (equal(key, "choices"))
            declaration.choices = choices_in(entry);
        else if (equal(key, "required"))
            declaration.required = switch_parse(key, entry->bare, entry->value_place);
        else
            declaration.help = entry->value;
    }
    return declaration;
}

static const char *find_choice(Strings choices, const char *text)
{
    EACH (String, choice, choices)
        if (equal_ignoring_case(*choice, text))
            return *choice;
    return NULL;
}

/* A comment can follow a choice, a boolean or a number. Anything else is free text, and whole. */
static const char *text_of(const Variable *variable, Strings choices)
{
    if (!choices.count)
        return ini_is_literal(variable->bare) ? variable->bare : variable->value;
    const char *choice = find_choice(choices, variable->value);
    if (!choice)
        choice = find_choice(choices, variable->bare);
    if (!choice)
        fail_at(variable->place, format("Choose from: %s.", join(choices, ", ")),
                "'%s' is not a choice for %s", *variable->bare ? variable->bare : variable->value,
                variable->key);
    return choice;
}

/* "off" in "off low high" is one choice of three, and 0 may be the first GPU. */
static bool is_boolean(const char *text, Strings choices)
{
    if (equal_ignoring_case(text, "true") || equal_ignoring_case(text, "false"))
        return true;
    EACH (String, choice, choices)
        if (!means_true(*choice) && !means_false(*choice))
            return false;
    return is_letter(*text) && (means_true(text) || means_false(text));
}

static Value *value_of(const Variable *variable, Strings choices)
{
    const char *text = text_of(variable, choices);
    return is_boolean(text, choices) ? value_spelt_flag(text) : value_text(text);
}

static Variable default_of(const Declaration *declaration, const Renderer *renderer)
{
    const IniEntry *entry = declaration->fallback;
    if (!entry) {
        const char *first = declaration->choices.count ? declaration->choices.items[0] : "";
        return (Variable){declaration->name, first, first, COMMAND_LINE};
    }
    const char *value = render_entry(renderer, NULL, entry);
    /* A # that a variable brings in is text. */
    const char *bare = value;
    if (!equal(entry->bare, entry->value))
        bare = render_bare_entry(renderer, NULL, entry);
    return (Variable){declaration->name, value, bare, entry->value_place};
}

static Value *declared_value(const Declaration *declaration, const Variable *given,
                             const Renderer *renderer)
{
    if (declaration->required && !(given && *given->value))
        fail_at(
            COMMAND_LINE,
            trim(format("Give it with --set %s=VALUE. %s", declaration->name, declaration->help)),
            "the template needs a value for '%s'", declaration->name);
    Variable fallback = default_of(declaration, renderer);
    return value_of(given ? given : &fallback, declaration->choices);
}

static void check_size(Ini ini)
{
    enum { MOST_ENTRIES = 2000 };
    if (ini.count > MOST_ENTRIES)
        fail_at(ini.items[MOST_ENTRIES].key_place, "Shorten it.", "this file has more than %d keys",
                MOST_ENTRIES);
    if (ini.headings.count > MOST_ENTRIES)
        fail_at(ini.headings.items[MOST_ENTRIES].place, "Shorten it.",
                "this file has more than %d sections", MOST_ENTRIES);
}

Value *team_values(const Project *project, const Renderer *renderer, Ini ini)
{
    check_size(ini);
    EACH (IniEntry, entry, ini)
        check_entry(entry);
    Value *values = value_record();
    EACH (Variable, variable, project->variables)
        value_set(values, variable->key, value_of(variable, (Strings){0}));

    Map given = variables_by_key(project->variables);
    Strings declared = {0};
    EACH (IniHeading, heading, ini.headings) {
        if (!is_variable(heading->name))
            continue;
        Declaration declaration = read_declaration(ini, heading);
        const Variable *variable = map_get(&given, declaration.name);
        value_set(values, declaration.name, declared_value(&declaration, variable, renderer));
        PUSH(&declared, declaration.name);
    }
    EACH (Variable, variable, project->variables)
        if (declared.count && !variable->place.file && !contains(declared, variable->key))
            fail_at(COMMAND_LINE,
                    format("%sIt has: %s.", did_you_mean(variable->key, declared),
                           join(declared, ", ")),
                    "the template has no variable '%s'", variable->key);
    return values;
}
