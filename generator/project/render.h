/* Turns a project into the files that it should have. Nothing here touches the disk. */
#ifndef GVGEN_RENDER_H
#define GVGEN_RENDER_H

#include "project/project.h"
#include "template/layer.h"

typedef struct {
    const char *path;
    Buffer bytes;
    bool executable;
    bool once; /* written once and then the user's; the rest are kept current */
} Output;

typedef LIST(Output) Outputs;

typedef struct {
    LIST(Layer) layers;
    Partials partials;
    Value *variables;
} Renderer;

Renderer renderer_for(const Project *project);
/* Sorted by path. */
Outputs render_files(const Renderer *renderer);
const char *render_partial(const Renderer *renderer, const char *name);

#endif
