#include "model/valid_names.h"

#include <string.h>

#include "base/path.h"
#include "model/catalog.h"
#include "model/choice.h"

enum { LONGEST_NAME = 64 };

static bool is_name_char(char c)
{
    return is_word_char(c) || c == '-' || c == '.';
}

static const char *reserved_in(Ini ini, const char *section, const char *name)
{
    EACH (IniEntry, entry, ini) {
        if (!ini_in(entry, section))
            continue;
        Strings patterns = split(entry->value, WHITESPACE);
        if (path_matches(name, patterns) || path_matches(lower(name), patterns))
            return entry->key;
    }
    return NULL;
}

const char *name_reserved_by(Ini ini, const char *name)
{
    return reserved_in(ini, "reserved", name);
}

const char *name_problem(const char *name)
{
    if (!*name)
        return "it is empty";
    for (const char *c = name; *c; c++)
        if (!is_name_char(*c))
            return "build tools need a name made of ASCII letters, digits, '-', '_' and '.'";
    if (!is_letter(*name))
        return "C macros are named after it, so it must start with a letter";
    if (is_one_of(name[strlen(name) - 1], ".-"))
        return "it must not end with '.' or '-'";
    if (strlen(name) > LONGEST_NAME)
        return format("it is longer than %d characters", LONGEST_NAME);

    const char *reason = name_reserved_by(layer_ini("common"), name);
    Strings builds = layer_names("build");
    EACH (String, build, builds)
        if (!reason)
            reason = name_reserved_by(choice_ini("build", *build), name);
    return reason;
}

const char *name_program_problem(const char *build, const char *name)
{
    static const char *known;
    static Ini system, common;
    if (known != build) {
        known = build;
        system = choice_ini("build", build);
        common = layer_ini("common");
    }
    if (contains(ini_words(system, "system", "allowed_programs"), name))
        return NULL;
    const char *reason = reserved_in(common, "reserved programs", name);
    return reason ? reason : name_reserved_by(system, name);
}

const char *name_suggestion(const char *name)
{
    const char *words = join(split(identifier(name), "_"), "-");
    const char *candidates[] = {words, format("my-%s", words), format("%s-app", words)};
    for (size_t i = 0; i < COUNT(candidates); i++)
        if (!name_problem(candidates[i]))
            return candidates[i];
    return "myproj";
}
