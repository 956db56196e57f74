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
    const char *problem; /* which of the build's commands failed, and what it said; or NULL */
} Probe;

/* A program that the build system needs and this machine lacks, or NULL. */
const char *probe_missing_tool(const Project *project);
/* Configures in a mirror of the project under `out` if build/ is not ready. The current folder must
 * be the root. */
Probe probe_run(const Project *project, const char *program, const char *out);
/* The first build file that is not as gvgen wrote it, such as local.mk; or NULL. */
const char *probe_edited_file(const Project *project);
/* What the build compiles, and the list does not name in so many words. */
Strings probe_unlisted_sources(const Probe *probe, const Targets *targets);

#endif
