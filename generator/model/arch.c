#include "model/arch.h"

#include <string.h>

#include "base/text.h"

static const char *parse_one(const char *typed, Place place)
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
    bool plausible = digits == 2 ? *text >= '3' : digits == 3 && is_one_of(*text, "12");
    if (!plausible || !contains(STRINGS("", "a", "f"), text + digits))
        fail_at(place,
                "Give compute capabilities, such as 86, 8.6, sm_86 or 80,90; or native, or "
                "all-major.",
                "'%s' is not a GPU architecture", typed);
    return text;
}

const char *arch_parse(const char *typed, Place place)
{
    const char *whole = lower(trim(typed));
    if (contains(STRINGS("", "native", "auto", "default", "none"), whole))
        return "";
    if (equal(whole, "all-major"))
        return whole;

    Strings words = split(typed, ",;" WHITESPACE), list = {0};
    EACH (String, word, words)
        push_unique(&list, parse_one(*word, place));
    sort_numbers(&list);
    return join(list, " ");
}
