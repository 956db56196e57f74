/* A project's layers, stacked, with the partials and variables that their templates can use. */
#ifndef GVGEN_RENDERER_H
#define GVGEN_RENDERER_H

#include "model/project.h"
#include "template/layer.h"

typedef struct {
    Project project;
    LIST(Layer) layers;
    Partials partials;
    Value *variables;
} Renderer;

/* `team` is the layer of a team's template, or NULL. */
Renderer renderer_for(const Project *project, const Layer *team);
/* With all the partials of that one, but only the files of templates/FOLDER, for each folder. */
Renderer renderer_for_folders(const Project *project, const Layer *team, Strings folders);
/* The same for what gvgen add writes under the name `item`. */
Renderer renderer_for_item(const Project *project, const Layer *team, Strings folders,
                           const char *item);
/* What a layer's own files see. A team's variables hide gvgen's there. */
const Value *renderer_variables(const Renderer *renderer, const Layer *layer);
/* The value of a line of that layer's template.ini, as a template. The layer can be NULL. */
const char *render_entry(const Renderer *renderer, const Layer *layer, const IniEntry *entry);
/* The same without its comment, and that as a list of paths. */
const char *render_bare_entry(const Renderer *renderer, const Layer *layer, const IniEntry *entry);
Strings render_paths_entry(const Renderer *renderer, const Layer *layer, const IniEntry *entry);
const char *render_text(const Renderer *renderer, const char *text);
const char *render_partial(const Renderer *renderer, const char *name);
/* The keys of [build] whose values are lines of a build file. */
Strings renderer_line_keys(void);

#endif
