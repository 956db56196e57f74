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

static Strings major_ones(Strings known)
{
    Strings major = STRINGS(known.items[0]);
    EACH (String, name, known)
        if (ends_with(*name, "0"))
            push_unique(&major, *name);
    return major;
}

/* The words that a special value stands for; none for any other word. */
static Strings expand(const char *word, const ArchOffer *offer)
{
    Strings words = {0};
    if (equal(word, "native")) {
        EACH (String, gpu, offer->gpus)
            if (contains(offer->known, *gpu))
                PUSH(&words, *gpu);
        return words.count ? words : major_ones(offer->known);
    }
    if (equal(word, "all"))
        EACH (String, name, offer->known)
            PUSH(&words, format("%s-real", *name));
    if (equal(word, "all") || equal(word, "all-major"))
        push_all(&words, major_ones(offer->known));
    return words;
}

static void take_word(ArchChoice *choice, const char *word, const ArchOffer *offer)
{
    const char *suffix = word + strcspn(word, "-");
    const char *name = substring(word, (size_t)(suffix - word));
    bool is_known = contains(offer->known, name) || contains(offer->specific, name);
    if (!is_known || !contains(STRINGS("", "-real", "-virtual"), suffix))
        PUSH(&choice->refused, word);
    else if (equal(suffix, "-virtual"))
        push_unique(&choice->ptx, name);
    else
        push_unique(&choice->real, name);
}

Strings arch_words(const char *setting)
{
    const char *text = replace_all(replace_all(lower(setting), "sm_", ""), ".", "");
    return split(text, SEPARATORS "\"'");
}

ArchChoice arch_choose(const char *setting, const ArchOffer *offer)
{
    Strings typed = arch_words(setting);
    ArchChoice choice = {0};
    if (!typed.count)
        PUSH(&typed, "native");
    if (contains(STRINGS("off", "no", "n", "false", "ignore", "0"), join(typed, " ")))
        return choice;

    Strings words = {0};
    EACH (String, word, typed) {
        Strings expanded = expand(*word, offer);
        push_all(&words, expanded.count ? expanded : STRINGS(*word));
        if (offer->numbers_give_ptx && contains(offer->known, *word))
            push_unique(&choice.ptx, *word);
    }
    EACH (String, word, words)
        take_word(&choice, *word, offer);

    const char *newest = NULL;
    EACH (String, name, offer->known)
        if (contains(words, *name))
            newest = *name;
    if (newest)
        push_unique(&choice.ptx, newest);
    sort_numbers(&choice.real);
    sort_numbers(&choice.ptx);
    return choice;
}
