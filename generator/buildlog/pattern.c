/* A pattern is expanded once, as text: each $word becomes {its,values}, each {a,b} multiplies the
 * pattern, and ~ becomes a space. What is left are plain patterns, with only * ? [...] and \ in
 * them. The stars cut a plain pattern into pieces of fixed length, and a line matches if the pieces
 * can be found in it one after another. */
#include "buildlog/pattern.h"

#include <string.h>

static const char *with_words(const char *pattern, Ini words)
{
    const char *sign = strchr(pattern, '$');
    if (!sign)
        return pattern;
    size_t length = strspn(sign + 1, "abcdefghijklmnopqrstuvwxyz");
    const char *name = substring(sign + 1, length);
    Strings choices = {0};
    EACH (IniEntry, entry, words)
        if (ini_is(entry, "words", name))
            PUSH(&choices, entry->value);
    if (!choices.count)
        fail("Define it under [words].", "a rule uses the unknown word $%s", name);
    return with_words(
        format("%.*s{%s}%s", (int)(sign - pattern), pattern, join(choices, ","), sign + 1 + length),
        words);
}

static void expand_into(Strings *all, const char *pattern)
{
    const char *open = strchr(pattern, '{');
    if (!open) {
        PUSH(all, replace_all(pattern, "~", " "));
        return;
    }
    Strings choices = {0};
    const char *start = open + 1;
    const char *at = start;
    for (int depth = 1; depth && *at; at++) {
        if (*at == '\\' && at[1]) {
            at++;
            continue;
        }
        if (*at == '{')
            depth++;
        else if (*at == '}')
            depth--;
        if (!depth || (depth == 1 && *at == ',')) {
            PUSH(&choices, substring(start, (size_t)(at - start)));
            start = at + 1;
        }
    }
    EACH (String, choice, choices)
        expand_into(all, format("%.*s%s%s", (int)(open - pattern), pattern, *choice, at));
}

Strings pattern_expand(const char *pattern, Ini words)
{
    Strings all = {0};
    expand_into(&all, with_words(pattern, words));
    return all;
}

/* The same as `takes`, for a set such as [a-z_] or [!0-9]. */
static bool set_takes(const char **pattern, char c)
{
    const char *at = *pattern + 1;
    bool negated = *at == '!';
    if (negated)
        at++;
    bool found = false;
    for (; *at && *at != ']'; at++) {
        char low = *at;
        if (at[1] == '-' && at[2] && at[2] != ']')
            at += 2;
        if (c >= low && c <= *at)
            found = true;
    }
    if (*at == ']')
        at++;
    *pattern = at;
    return found != negated;
}

/* Moves past one character's worth of the pattern, and says whether that takes `c`. */
static bool takes(const char **pattern, char c)
{
    const char *at = *pattern;
    if (*at == '[')
        return set_takes(pattern, c);
    if (*at == '\\') {
        *pattern += 2;
        return at[1] == c;
    }
    *pattern += 1;
    return *at == '?' || *at == c;
}

/* Whether the piece up to the next star is at the very start. If so, moves both texts past it. */
static bool take_piece(const char **pattern, const char **text)
{
    const char *piece = *pattern;
    const char *at = *text;
    for (; *piece && *piece != '*'; at++)
        if (!*at || !takes(&piece, *at))
            return false;
    *pattern = piece;
    *text = at;
    return true;
}

/* Finds the piece up to the next star. If it is there, moves both texts past it. */
static const char *find_piece(const char **pattern, const char **line)
{
    char first = (*pattern)[**pattern == '\\'];
    bool is_literal = **pattern != '?' && **pattern != '[';
    for (const char *start = *line; *start; start++) {
        if (is_literal)
            start = strchr(start, first);
        if (!start)
            break;
        const char *at = start;
        if (take_piece(pattern, &at)) {
            *line = at;
            return start;
        }
    }
    return NULL;
}

/* The leftmost match of each piece leaves most for the next, so nothing backtracks. */
const char *pattern_find(const char *pattern, const char *line)
{
    const char *first = find_piece(&pattern, &line);
    if (!first)
        return NULL;
    for (pattern += strspn(pattern, "*"); *pattern; pattern += strspn(pattern, "*"))
        if (!find_piece(&pattern, &line))
            return NULL;
    return first;
}

const char *pattern_key(const char *pattern)
{
    Buffer run = {0};
    const char *best = "";
    for (const char *at = pattern;;) {
        if (*at && !is_one_of(*at, "*?[")) {
            if (*at == '\\')
                at++;
            buffer_char(&run, *at++);
            continue;
        }
        if (run.size > strlen(best))
            best = substring(run.bytes, run.size);
        run.size = 0;
        if (!*at)
            return best;
        takes(&at, ' ');
    }
}
