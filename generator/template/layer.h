/* A layer is one folder of templates. A project is several, each laid over those before it.
 * x.mustache is rendered to x, partials/NAME.mustache is a partial, template.ini describes the
 * layer, and any other file is copied. */
#ifndef GVGEN_LAYER_H
#define GVGEN_LAYER_H

#include "base/ini.h"
#include "template/mustache.h"

typedef struct {
    const char *path; /* in the project; it may hold variables */
    const char *origin; /* for messages */
    Buffer bytes;
    bool is_template, executable;
} LayerFile;

typedef struct {
    LIST(LayerFile) files;
    Partials partials;
    Ini ini;
    bool has_ini;
    const Value *variables; /* if it has its own */
} Layer;

/* Sorts a file by its name into a template, a partial, the description or a copy. */
void layer_add_file(Layer *layer, LayerFile file);

/* The layer in templates/FOLDER, less its +FLAG folders; an empty one if there is no such folder.
 */
Layer layer_built_in(const char *folder);

#endif
