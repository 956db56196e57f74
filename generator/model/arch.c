#include "model/arch.h"

#include <string.h>

#define SEPARATORS ",;" WHITESPACE

/* "86" for sm_86, 8.6+PTX and so on, whether or not there is such a GPU. NULL for other words. */
static const char *name_in(const char *typed)
{
    const char *text = lower(typed);
    Strings prefixes = STRINGS("sm_", "sm-", "sm", "compute_");
    Strings suffixes = STRINGS("+ptx", "-real", "-virtual");
    EACH (String, prefix, prefixes)
        if (starts_with(text, *prefix))
            text += strlen(*prefix);
    EACH (String, suffix, suffixes)
        if (ends_with(text, *suffix))
            text = substring(text, strlen(text) - strlen(*suffix));

    const char *dot = text + strspn(text, DIGITS);
    if (dot > text && *dot == '.' && strspn(dot + 1, DIGITS) == 1)
        text = format("%.*s%s", (int)(dot - text), text, dot + 1);
    size_t digits = strspn(text, DIGITS);
    if (!digits || !contains(STRINGS("", "a", "f"), text + digits))
        return NULL;
    return text;
}

static bool is_plausible(const char *name)
{
    size_t digits = strspn(name, DIGITS);
    if (digits == 2)
        return *name >= '3';
    return digits == 3 && is_one_of(*name, "12");
}

const char *arch_parse(const char *typed, Place place)
{
    const char *whole = lower(trim(typed));
    if (contains(STRINGS("", "native", "auto", "default", "none"), whole))
        return "";
    if (equal(whole, "all-major"))
        return whole;

    Strings words = split(typed, SEPARATORS);
    Strings list = {0};
    EACH (String, word, words) {
        const char *name = name_in(*word);
        if (!name || !is_plausible(name))
            fail_at(place,
                    "Give compute capabilities, such as 86, 8.6, sm_86 or 80,90; or native, or "
                    "all-major.",
                    "'%s' is not a GPU architecture", *word);
        push_unique(&list, name);
    }
    sort_numbers(&list);
    return join(list, " ");
}

/* The builds drop sm_ and dots. What is left must be the name, with at most CMake's suffix. */
static ArchWord read_as_builds_do(const char *typed)
{
    const char *text = replace_all(replace_all(typed, "sm_", ""), ".", "");
    const char *name = name_in(text);
    if (!name)
        return (ArchWord){text, NULL};
    Strings spellings = STRINGS(name, format("%s-real", name), format("%s-virtual", name));
    if (!contains(spellings, text))
        return (ArchWord){text, NULL};
    return (ArchWord){text, name};
}

ArchWords arch_read_setting(const char *setting)
{
    ArchWords list = {0};
    Strings words = split(setting, SEPARATORS "\"'");
    if (words.count && contains(STRINGS("native", "all", "all-major"), words.items[0]))
        return list;
    EACH (String, typed, words) {
        ArchWord word = read_as_builds_do(*typed);
        if (*word.text)
            PUSH(&list, word);
    }
    return list;
}
