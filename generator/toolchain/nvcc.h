/* Finding nvcc, as the generated builds do, and asking it about its toolkit. */
#ifndef GVGEN_NVCC_H
#define GVGEN_NVCC_H

#include "base/text.h"

typedef struct {
    const char *path; /* NULL if there is no toolkit */
    Strings command; /* the path, and -ccbin if CUDAHOSTCXX is set */
    Strings include_folders, library_folders;
} Toolkit;

/* The one that is named, unless that is NULL; else each nvcc on PATH, in CUDA_HOME, in CUDA_PATH
 * and in /usr/local/cuda. The first is the one to use. */
Strings nvcc_search(const char *named);
/* The same, with $NVCC or $CUDACXX as the name. */
Strings nvcc_candidates(void);
/* Those that a search finds, and those in the other usual places. */
Strings nvcc_installed(void);
/* With $CUDAHOSTCXX as its host compiler. */
Toolkit nvcc_toolkit(const char *nvcc);
Toolkit nvcc_toolkit_with(const char *nvcc, const char *host_compiler);
/* The toolkit of the first candidate. */
Toolkit nvcc_find(void);
/* The architectures that it can build for, oldest first, such as "75". */
Strings nvcc_architectures(const Toolkit *toolkit);
/* Whether the toolkit, or else the system, has libNAME. */
bool nvcc_has_library(const Toolkit *toolkit, const char *name);
/* What host files that call CUDA need, and what a program must link. */
Strings nvcc_host_flags(const Toolkit *toolkit);
Strings nvcc_link_flags(const Toolkit *toolkit);
/* The commands that nvcc would run for that command line, each able to run alone. */
typedef LIST(Strings) CommandLines;
CommandLines nvcc_steps(Strings command);

#endif
