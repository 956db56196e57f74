/* Options for the compilers and the linker, as words. Nothing in them is expanded. */
#ifndef GVGEN_FLAGS_H
#define GVGEN_FLAGS_H

#include "base/ini.h"
#include "base/language.h"

/* A line of [flags]. */
typedef struct {
    const char *pattern; /* a path or glob, from the project's root */
    Strings words;
    Place place;
} FileFlags;

typedef LIST(FileFlags) FileFlagsList;

typedef struct {
    Strings cppflags; /* for all three languages */
    Strings cflags, cxxflags, nvccflags;
    Strings ldlibs;
    FileFlagsList by_file; /* where several match a file, it gets them all, in order */
} Flags;

/* The settings that hold flags. */
Strings flags_keys(void);
/* The words of one of those. */
Strings *flags_field(Flags *flags, const char *key);
/* Checks the words, and returns them quoted as for a shell. */
const char *flags_parse(const char *key, const char *typed, Place place);
/* An entry's value less its comment, where quotes can start inside a word. */
const char *flags_in_entry(const IniEntry *entry);
FileFlags flags_parse_for_files(const char *pattern, const char *typed, Place place);
/* The words that the lines give a file. */
Strings flags_of_file(FileFlagsList lines, const char *path);
/* Whether there are any for a compiler. */
bool flags_reach_compilers(const Flags *flags);
/* With -Xcompiler=X for each -Xcompiler X. */
Strings flags_with_xcompiler_joined(Strings words);
/* The words that every file of a language gets. */
Strings flags_for_language(const Flags *flags, Language language);
/* Whether the word names an archive, object or shared library by its path. */
bool flag_is_linker_input(const char *word);

#endif
