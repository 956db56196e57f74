#include "emulate/host_flags.h"

#include <string.h>

#include "base/disk.h"
#include "base/ini.h"
#include "base/map.h"
#include "base/path.h"
#include "model/flags.h"

static Ini rules(void)
{
    static Ini ini;
    if (!ini.count)
        ini = ini_embedded("generator/data/flags.ini");
    return ini;
}

static Strings rule(const char *key)
{
    static Map known;
    Strings *words = map_make(&known, key, sizeof *words);
    if (!words->count)
        *words = ini_words(rules(), "emulate", key);
    return *words;
}

/* The option of that rule with which the flag starts, or NULL. */
static const char *option_of(const char *flag, const char *key)
{
    Strings options = rule(key);
    EACH (String, option, options)
        if (starts_with(flag, *option))
            return *option;
    return NULL;
}

bool host_flag_is_for_preprocessor(const char *flag)
{
    return option_of(flag, "preprocessing") != NULL;
}

/* Since CUDA 13, Thrust and CUB have a folder of their own in it. */
bool is_toolkit_include_folder(const char *folder)
{
    if (equal(path_name(folder), "cccl"))
        folder = path_folder(folder);
    return disk_is_readable(path_join(folder, "cuda_runtime_api.h"));
}

static bool takes_value(const char *word)
{
    return contains(rule("preprocessing"), word) || equal(word, "-l") || equal(word, "-L");
}

static Strings with_values_joined(Strings words)
{
    Strings joined = {0};
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        bool has_next = i + 1 < words.count;
        if (contains(rule("skipped_with_next"), word))
            i++;
        else if (has_next && takes_value(word))
            PUSH(&joined, format("%s%s", word, words.items[++i]));
        else if (has_next && equal(word, "-Xlinker"))
            PUSH(&joined, format("-Wl,%s", words.items[++i]));
        else if (has_next && contains(STRINGS("-Xcompiler", "--compiler-options"), word))
            push_all(&joined, split(words.items[++i], ", "));
        else if (starts_with(word, "-Wp,"))
            push_all(&joined, with_values_joined(split(word + strlen("-Wp,"), ",")));
        else if (!takes_value(word))
            PUSH(&joined, word);
    }
    return joined;
}

static bool is_kept(const char *flag, Language language)
{
    if (path_matches(flag, rule("dropped")))
        return false;
    const char *option = option_of(flag, "folders");
    if (option)
        return !is_toolkit_include_folder(flag + strlen(option));
    if (starts_with(flag, "-std="))
        return (strstr(flag, "++") == NULL) == (language == LANGUAGE_C);
    return host_flag_is_for_preprocessor(flag) || path_matches(flag, rule("kept"));
}

Strings host_flags_from_compiler(Strings words, Language language)
{
    Strings joined = with_values_joined(words);
    Strings flags = {0};
    EACH (String, flag, joined) {
        if (language == LANGUAGE_CUDA && path_matches(*flag, rule("too_old")))
            PUSH(&flags, "-std=gnu++14");
        else if (is_kept(*flag, language))
            PUSH(&flags, *flag);
    }
    return flags;
}

static const char *without_backslashes(const char *text, const char *specials)
{
    Buffer plain = {0};
    for (const char *c = text; *c; c++) {
        if (*c == '\\' && is_one_of(c[1], specials))
            c++;
        buffer_char(&plain, *c);
    }
    return buffer_string(&plain);
}

/* nvcc parts a value at its commas, and then hands each piece to a shell in double quotes. */
static Strings nvcc_values(const char *value)
{
    Strings pieces = {0};
    while (*value) {
        size_t length = 0;
        while (value[length] && value[length] != ',')
            length += value[length] == '\\' && value[length + 1] ? 2 : 1;
        const char *piece = without_backslashes(substring(value, length), "\\,\"");
        PUSH(&pieces, without_backslashes(piece, "\\$`"));
        value += length + (value[length] == ',');
    }
    return pieces;
}

static void add_nvcc_option(Strings *host, const char *option, const char *value)
{
    if (ends_with(option, "-default-stream")) {
        if (equal(value, "per-thread"))
            PUSH(host, "-DCUDA_API_PER_THREAD_DEFAULT_STREAM");
        return;
    }
    Strings pieces = nvcc_values(value);
    EACH (String, piece, pieces) {
        if (equal(option, "-Xcompiler") || equal(option, "--compiler-options"))
            push_all(host, shell_split(*piece));
        else
            PUSH(host, format("%s%s", option, *piece));
    }
}

/* The host compiler's spelling of an option of nvcc's that takes a value; NULL for any other. */
static const char *host_spelling(const char *name)
{
    if (takes_value(name))
        return name;
    if (path_matches(name, STRINGS("-Xcompiler", "--compiler-options", "-*default-stream")))
        return name;
    return ini_get(rules(), "nvcc spellings", name, NULL);
}

Strings host_flags_from_nvcc(Strings words)
{
    Strings host = {0};
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        const char *equals = strchr(word, '=');
        const char *option = host_spelling(substring(word, strcspn(word, "=")));
        const char *joined = option_of(word, "preprocessing");
        if (contains(rule("skipped_with_next"), word))
            i++;
        else if (option && equals)
            add_nvcc_option(&host, option, equals + 1);
        else if (option && i + 1 < words.count)
            add_nvcc_option(&host, option, words.items[++i]);
        else if (joined)
            add_nvcc_option(&host, joined, word + strlen(joined));
        else if (path_matches(word, rule("kept_from_nvcc")))
            PUSH(&host, word);
    }
    return host_flags_from_compiler(host, LANGUAGE_CUDA);
}

static bool is_toolkit_library(const char *flag)
{
    const char *name = path_name(flag);
    if (starts_with(flag, "-l:"))
        name = flag + strlen("-l:");
    if (starts_with(name, "lib"))
        name += strlen("lib");
    else if (starts_with(name, "-l"))
        name += strlen("-l");
    else
        return false;
    return path_matches(substring(name, strcspn(name, ".")), rule("toolkit_libraries"));
}

static bool is_linked(const char *flag)
{
    if (path_matches(flag, rule("not_linked")))
        return false;
    if (starts_with(flag, "-L"))
        return true;
    Strings pieces = split(flag, ",");
    EACH (String, piece, pieces)
        if (is_toolkit_library(*piece))
            return false;
    return flag_is_linker_input(flag) || path_matches(flag, rule("linked"));
}

Strings host_flags_for_link(Strings words)
{
    Strings joined = with_values_joined(words);
    Strings flags = {0};
    EACH (String, flag, joined)
        if (is_linked(*flag))
            PUSH(&flags, *flag);
    return flags;
}
