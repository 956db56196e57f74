#include "toolchain/compiler.h"

#include <stdlib.h>

#include "base/path.h"

Language language_of(const char *path)
{
    const char *suffix = path_suffix(path);
    if (equal(suffix, ".c"))
        return LANGUAGE_C;
    if (equal(suffix, ".cpp") || equal(suffix, ".cc") || equal(suffix, ".cxx"))
        return LANGUAGE_CXX;
    return equal(suffix, ".cu") ? LANGUAGE_CUDA : LANGUAGE_NONE;
}

bool is_header(const char *path)
{
    return contains(STRINGS(".h", ".hpp", ".hh", ".hxx", ".cuh", ".inl", ".inc"),
                    lower(path_suffix(path)));
}

const char *language_name(Language language)
{
    static const char *const names[LANGUAGE_COUNT] = {"", "c", "c++", "cuda"};
    return names[language];
}

Strings environment_words(const char *name, const char *fallback)
{
    const char *value = getenv(name);
    Strings words = shell_split(value ? value : "");
    return words.count ? words : shell_split(fallback);
}

Strings host_compiler(Language language)
{
    return language == LANGUAGE_C ? environment_words("CC", "cc") : environment_words("CXX", "c++");
}
