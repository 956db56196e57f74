/* Where two words of a file would be one name without their marks, the one with the lesser claim
 * gets a number. So a parameter `stream` makes the template's own `stream2`; and in the test of a
 * kernel `scale`, which calls it, a parameter `scale` is `scale2`. */
#include "kernel/names.h"

#include <string.h>

#include "base/map.h"
#include "kernel/code_text.h"

typedef enum {
    CLAIM_FIXED, /* declared elsewhere: a keyword, a library's function, the kernel's name */
    CLAIM_PARAMETER,
    CLAIM_OWN, /* the template's variable, or one such as d_x that it makes from a parameter */
} Claim;

typedef struct {
    const char *start, *text;
    bool in_body; /* of a function, where a parameter could hide it */
} Word;

typedef LIST(Word) Words;

static const char *unmarked(const char *text)
{
    return replace_all(replace_all(text, PARAMETER_MARK, ""), FUNCTION_MARK, "");
}

/* Less the members, such as the x of blockIdx.x, which no parameter can hide. */
static Words words_of(const char *code)
{
    Words words = {0};
    int braces = 0;
    for (const char *c = code; *c;) {
        const char *end = c;
        while (is_word_char(*end))
            end++;
        bool is_member = c > code && is_one_of(c[-1], ".:");
        if (end > c && !is_member)
            PUSH(&words, (Word){c, substring(c, (size_t)(end - c)), braces > 0});
        if (end == c)
            end = code_skip_text(c);
        if (*c == '{')
            braces++;
        if (*c == '}')
            braces--;
        c = end > c ? end : c + 1;
    }
    return words;
}

static Claim claim_of(const char *word, Strings own)
{
    if (starts_with(word, PARAMETER_MARK))
        return CLAIM_PARAMETER;
    if (strstr(word, PARAMETER_MARK) || contains(own, word))
        return CLAIM_OWN;
    return CLAIM_FIXED;
}

static char *numbered(const char *name, Map *in_use)
{
    for (size_t number = 2;; number++) {
        char *candidate = format("%s%zu", name, number);
        if (map_add(in_use, candidate))
            return candidate;
    }
}

/* From each word that must give way, to its new name. */
static Map choose_names(Words words, Strings own)
{
    Map in_use = {0}, claimed = {0}, settled = {0}, renamed = {0};
    EACH (Word, word, words) {
        map_add(&in_use, unmarked(word->text));
        if (word->in_body && claim_of(word->text, own) == CLAIM_FIXED)
            map_add(&claimed, unmarked(word->text));
    }
    for (Claim claim = CLAIM_PARAMETER; claim <= CLAIM_OWN; claim++) {
        EACH (Word, word, words) {
            if (claim_of(word->text, own) != claim || !map_add(&settled, word->text))
                continue;
            const char *name = unmarked(word->text);
            if (!map_add(&claimed, name))
                map_put(&renamed, word->text, numbered(name, &in_use));
        }
    }
    return renamed;
}

const char *names_settled(const char *code, Strings own)
{
    Words words = words_of(code);
    Map renamed = choose_names(words, own);
    Buffer out = {0};
    const char *copied = code;
    EACH (Word, word, words) {
        buffer_add(&out, copied, (size_t)(word->start - copied));
        buffer_text(&out, text_or(map_get(&renamed, word->text), word->text));
        copied = word->start + strlen(word->text);
    }
    buffer_text(&out, copied);

    /* A comment names a variable between backticks. */
    const char *text = buffer_string(&out);
    Strings old_names = map_keys(&renamed);
    EACH (String, name, old_names)
        text = replace_all(text, format("`%s`", *name),
                           format("`%s`", (const char *)map_get(&renamed, *name)));
    return unmarked(text);
}
