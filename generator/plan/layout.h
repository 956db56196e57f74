/* Which paths a project's layers write, which template makes each, and what each is built as. */
#ifndef GVGEN_LAYOUT_H
#define GVGEN_LAYOUT_H

#include "model/source_list.h"
#include "plan/renderer.h"

typedef struct {
    const char *path;
    const LayerFile *file;
    const Layer *layer;
    size_t order; /* in which it was laid */
    bool once; /* written once and then the user's; the rest are kept current */
    Role role; /* that its layer declares; ROLE_COUNT if it is not built */
    bool installed;
} Placed;

typedef LIST(Placed) Layout;

/* Sorted by path. */
Layout layout_of(const Renderer *renderer);
/* The paths of one layer's files. */
Strings layout_layer_paths(const Renderer *renderer, const Layer *layer);
/* The paths in its layers, dropped or not, and those that other choices would give. */
Strings layout_possible_paths(const Renderer *renderer);
/* What its files are built as, less those whose paths are in `left_out`. */
Targets layout_targets(Layout layout, const char *project_name, const Map *left_out);

#endif
