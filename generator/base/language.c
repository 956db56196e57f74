#include "base/language.h"

#include "base/path.h"

Language language_of(const char *path)
{
    const char *suffix = path_suffix(path);
    if (equal(suffix, ".c"))
        return LANGUAGE_C;
    if (equal_ignoring_case(suffix, ".cu"))
        return LANGUAGE_CUDA;
    static const char *const cxx_suffixes[] = {".C", ".cpp", ".cc", ".cxx"};
    for (size_t i = 0; i < COUNT(cxx_suffixes); i++)
        if (equal_ignoring_case(suffix, cxx_suffixes[i]))
            return LANGUAGE_CXX;
    return LANGUAGE_NONE;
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
