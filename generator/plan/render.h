/* Turns a project into the files that it should have. Nothing here touches the disk. */
#ifndef GVGEN_RENDER_H
#define GVGEN_RENDER_H

#include "model/project.h"
#include "template/layer.h"

typedef struct {
    const char *path;
    Buffer bytes;
    bool executable;
    bool once; /* written once and then the user's; the rest are kept current */
    bool from_team;
} Output;

typedef LIST(Output) Outputs;

typedef struct {
    LIST(Layer) layers;
    Partials partials;
    Value *variables;
} Renderer;

Renderer renderer_for(const Project *project);
/* Brings what gvgen.ini will record up to date with the project. */
void renderer_record(Renderer *renderer, const Project *project);
/* Adds templates/FOLDER, then each of its +FLAG folders whose variable is true. */
void renderer_add_built_in(Renderer *renderer, const char *folder);
/* Adds a team's layer. For its own files its variables come first, and for the others last. */
void renderer_add_team(Renderer *renderer, Layer layer, const Value *variables);
/* Drops the files of the layers so far, so that only those added next are rendered. */
void renderer_keep_partials_only(Renderer *renderer);
/* Sorted by path. */
Outputs render_files(const Renderer *renderer);
/* The paths in its layers, dropped or not, and those that other choices would give. */
Strings render_possible_paths(const Renderer *renderer);
Strings output_paths(Outputs outputs);
/* The value of a line of a template.ini, as a template. */
const char *render_entry(const Renderer *renderer, const IniEntry *entry);
/* The same without its comment, and that as a list of paths. */
const char *render_bare_entry(const Renderer *renderer, const IniEntry *entry);
Strings render_paths_entry(const Renderer *renderer, const IniEntry *entry);
const char *render_text(const Renderer *renderer, const char *text);
const char *render_partial(const Renderer *renderer, const char *name);

#endif
