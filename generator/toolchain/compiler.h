/* The host compilers. */
#ifndef GVGEN_COMPILER_H
#define GVGEN_COMPILER_H

#include "base/language.h"

/* The words of an environment variable, or of `fallback` if it is unset or empty. */
Strings environment_words(const char *name, const char *fallback);
/* $CFLAGS, $CXXFLAGS or $NVCCFLAGS. */
Strings environment_flags(Language language);
/* $LDFLAGS and $LDLIBS. */
Strings environment_link_flags(void);
/* $CC or cc; $CXX or c++. */
Strings host_compiler(Language language);
/* A compiler's command without any ccache before it, which changes no result. */
Strings without_launcher(Strings command);
/* What the C compiler builds for, such as aarch64-linux-gnu; NULL if that is this processor. */
const char *host_cross_target(void);
/* Where the host compiler looks for headers by itself; empty if it does not run. */
Strings host_include_folders(void);
/* Whether -lNAME would find a library. */
bool host_has_library(const char *name);
/* What the generated builds take from $MPICC or mpicc; empty if there is none. */
Strings mpi_compile_flags(void);
Strings mpi_link_flags(void);

#endif
