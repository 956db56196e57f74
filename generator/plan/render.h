/* Turns a project into the files that it should have. It is a function of the project and the
 * templates alone: nothing here touches the disk. */
#ifndef GVGEN_RENDER_H
#define GVGEN_RENDER_H

#include "plan/renderer.h"

typedef struct {
    const char *path;
    Buffer bytes;
    bool executable;
    bool once; /* written once and then the user's; the rest are kept current */
    bool from_team;
} Output;

typedef LIST(Output) Outputs;

/* Sorted by path. */
Outputs render_files(const Renderer *renderer);
Strings output_paths(Outputs outputs);

#endif
