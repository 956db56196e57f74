/* Asks a project's own build system how it compiles and links, so that edits to the build files
 * count. The build system's template.ini says how, under [probe]. */
#ifndef GVGEN_PROBE_H
#define GVGEN_PROBE_H

#include "model/project.h"
#include "toolchain/compiler.h"

typedef struct {
    const char *source;
    Strings compiler; /* with its flags, but no input or output */
} Compilation;

typedef struct {
    LIST(Compilation) compilations;
    Strings link_flags; /* other than the project's own library and the CUDA runtime */
} Probe;

/* Whether the build may differ from a fresh project's. The current folder must be the root. */
bool probe_is_needed(const Project *project, const char *program);
/* Configures in a mirror of the project under `out` if build/ is not ready. */
Probe probe_run(const Project *project, const char *program, const char *out);

#endif
