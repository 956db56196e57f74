#include "base/language.h"

#include "base/path.h"

Language language_of(const char *path)
{
    const char *suffix = path_suffix(path);
    if (equal_ignoring_case(suffix, ".c"))
        return suffix[1] == 'c' ? LANGUAGE_C : LANGUAGE_CXX;
    if (equal_ignoring_case(suffix, ".cpp") || equal_ignoring_case(suffix, ".cc") ||
        equal_ignoring_case(suffix, ".cxx"))
        return LANGUAGE_CXX;
    return equal_ignoring_case(suffix, ".cu") ? LANGUAGE_CUDA : LANGUAGE_NONE;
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

const char *language_suffix(Language language)
{
    static const char *const suffixes[LANGUAGE_COUNT] = {"", "c", "cpp", "cu"};
    return suffixes[language];
}
