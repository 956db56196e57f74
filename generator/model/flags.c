#include "model/flags.h"

#include <string.h>

#include "base/path.h"

Strings flags_keys(void)
{
    return STRINGS("cppflags", "cflags", "cxxflags", "nvccflags", "ldlibs");
}

Strings *flags_field(Flags *flags, const char *key)
{
    if (equal(key, "cppflags"))
        return &flags->cppflags;
    if (equal(key, "cflags"))
        return &flags->cflags;
    if (equal(key, "cxxflags"))
        return &flags->cxxflags;
    if (equal(key, "nvccflags"))
        return &flags->nvccflags;
    return &flags->ldlibs;
}

/* Where a shell would stop reading: at a comment, or at the end. NULL if a quote is left open. */
static const char *end_of_words(const char *text)
{
    char quote = 0;
    bool starts_word = true;
    const char *c = text;
    for (; *c; c++) {
        if (*c == '#' && starts_word)
            return c;
        starts_word = !quote && is_one_of(*c, " \t");
        if (*c == '\\' && quote != '\'' && c[1])
            c++;
        else if (*c == quote)
            quote = 0;
        else if (!quote && is_one_of(*c, "'\""))
            quote = *c;
    }
    return quote ? NULL : c;
}

const char *flags_in_entry(const IniEntry *entry)
{
    if (!strpbrk(entry->value, "'\"") || *entry->value_place.at == '"')
        return entry->bare;
    const char *end = end_of_words(entry->value);
    if (!end)
        return entry->value;
    return substring(entry->value, (size_t)(end - entry->value));
}

bool flag_is_linker_input(const char *word)
{
    return *word != '-' && path_matches(word, STRINGS("*.a", "*.o", "*.so", "*.so.[0-9]*"));
}

static void check_first_word(const char *key, const char *word, Place place)
{
    if (is_one_of(*word, "-@"))
        return;
    if (!equal(key, "ldlibs"))
        fail_at(place, "Start with an option, such as -O3. gvgen expands no $(...) or $NAME here.",
                "'%s' cannot be one of the project's %s", word, key);
    if (!flag_is_linker_input(word))
        fail_at(place, "Write -lNAME or a library's path. For a pkg-config package, use --pkg.",
                "'%s' cannot be one of the project's %s", word, key);
}

const char *flags_parse(const char *key, const char *typed, Place place)
{
    if (!equal(printable(typed), typed) || strchr(typed, '\n'))
        fail_at(place, "Give them as one line of UTF-8 text.",
                "the %s hold a control character, or bytes that are not UTF-8", key);
    if (!end_of_words(typed))
        fail_at(place, "Close it, or put a backslash before it.", "a quote in the %s is left open",
                key);
    Strings words = shell_split(typed);
    if (words.count)
        check_first_word(key, words.items[0], place);
    return shell_line(words);
}

FileFlags flags_parse_for_files(const char *pattern, const char *typed, Place place)
{
    bool is_quoted = is_one_of(*pattern, "'\"");
    if (is_quoted)
        pattern = shell_split(pattern).items[0];
    if (contains(flags_keys(), lower(pattern)))
        fail_at(place, "Move it under [project]. The keys of [flags] are paths.",
                "'%s' is for the whole project", pattern);
    FileFlags line = {path_patterns(pattern).items[0], .place = place};
    if (equal(line.pattern, "."))
        line.pattern = "*";
    line.words = shell_split(flags_parse("flags", typed, place));
    return line;
}

Strings flags_of_file(FileFlagsList lines, const char *path)
{
    Strings words = {0};
    EACH (FileFlags, line, lines)
        if (path_matches(path, path_patterns(line->pattern)))
            push_all(&words, line->words);
    return words;
}

bool flags_reach_compilers(const Flags *flags)
{
    size_t words = flags->cppflags.count + flags->cflags.count + flags->cxxflags.count +
                   flags->nvccflags.count;
    return words > 0 || flags->by_file.count > 0;
}

static const char *with_backslashes(const char *text, const char *specials)
{
    Buffer out = {0};
    for (const char *c = text; *c; c++) {
        if (is_one_of(*c, specials))
            buffer_char(&out, '\\');
        buffer_char(&out, *c);
    }
    return buffer_string(&out);
}

/* nvcc parts a macro at its commas, and then hands it to a shell in double quotes. It passes on an
 * option that it does not know, but would take a separate operand for an input file. */
static Strings spelt_for_nvcc(Strings cppflags)
{
    Strings joinable = STRINGS("-D", "-U", "-iquote", "-idirafter", "-imacros");
    Strings words = {0};
    for (size_t i = 0; i < cppflags.count; i++) {
        const char *word = cppflags.items[i];
        if (contains(joinable, word) && i + 1 < cppflags.count)
            word = format("%s%s", word, cppflags.items[++i]);
        if (starts_with(word, "-D"))
            word = with_backslashes(with_backslashes(word, "\\$`"), "\\,\"");
        PUSH(&words, word);
    }
    return words;
}

/* Libtool takes a lone -Xcompiler for an option of its own, and drops it. */
Strings flags_with_xcompiler_joined(Strings words)
{
    Strings joined = {0};
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        bool is_lone = equal(word, "-Xcompiler") || equal(word, "--compiler-options");
        if (is_lone && i + 1 < words.count)
            word = format("-Xcompiler=%s", words.items[++i]);
        PUSH(&joined, word);
    }
    return joined;
}

Strings flags_for_language(const Flags *flags, Language language)
{
    Strings words = {0};
    if (language == LANGUAGE_CUDA) {
        push_all(&words, spelt_for_nvcc(flags->cppflags));
        push_all(&words, flags_with_xcompiler_joined(flags->nvccflags));
        return words;
    }
    push_all(&words, flags->cppflags);
    push_all(&words, language == LANGUAGE_C ? flags->cflags : flags->cxxflags);
    return words;
}
