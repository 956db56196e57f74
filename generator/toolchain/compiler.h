/* The host compilers, and the languages that files are in. */
#ifndef GVGEN_COMPILER_H
#define GVGEN_COMPILER_H

#include "base/text.h"

typedef enum { LANGUAGE_NONE, LANGUAGE_C, LANGUAGE_CXX, LANGUAGE_CUDA, LANGUAGE_COUNT } Language;

/* By the file's suffix. Headers have none. */
Language language_of(const char *path);
bool is_header(const char *path);
/* "c", "c++" or "cuda". */
const char *language_name(Language language);
/* "c", "cpp" or "cu". */
const char *language_suffix(Language language);
/* The words of an environment variable, or of `fallback` if it is unset or empty. */
Strings environment_words(const char *name, const char *fallback);
/* $CC or cc; $CXX or c++. */
Strings host_compiler(Language language);
/* Where the host compiler looks for headers by itself; empty if it does not run. */
Strings host_include_folders(void);
/* Whether -lNAME would find a library. */
bool host_has_library(const char *name);
/* What the generated builds take from $MPICC or mpicc; empty if there is none. */
Strings mpi_compile_flags(void);

#endif
