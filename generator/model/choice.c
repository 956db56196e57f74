#include "model/choice.h"
#include "model/catalog.h"

Ini choice_ini(const char *group, const char *name)
{
    return layer_ini(format("%s/%s", group, name));
}

const char *choice_summary(const char *group, const char *name)
{
    return ini_get(choice_ini(group, name), "about", "summary", "");
}

const char *choice_find(const char *group, const char *typed)
{
    Strings names = layer_names(group);
    const char *wanted = lower(trim(typed));
    EACH (String, name, names)
        if (equal_ignoring_case(*name, wanted))
            return *name;
    EACH (String, name, names)
        if (contains(ini_words(choice_ini(group, *name), "about", "aliases"), wanted))
            return *name;
    return NULL;
}

const char *choice_parse(const char *group, const char *typed, Place place)
{
    const char *name = choice_find(group, typed);
    if (name)
        return name;
    Strings names = layer_names(group);
    fail_at(place,
            format("%sChoose from: %s.", did_you_mean(trim(typed), names), join(names, ", ")),
            "'%s' is not a choice for %s", typed, group);
}

Strings choice_parse_list(const char *group, const char *typed, Place place)
{
    Strings words = split(typed, ",;" WHITESPACE), names = {0};
    EACH (String, word, words)
        if (!equal_ignoring_case(*word, "none"))
            push_unique(&names, choice_parse(group, *word, place));
    sort_strings(&names);
    return names;
}
