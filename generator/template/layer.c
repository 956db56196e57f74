#include "template/layer.h"

#include <string.h>

#include "base/embedded.h"
#include "base/endings.h"

void layer_add_file(Layer *layer, LayerFile file)
{
    file.is_template = ends_with(lower(file.path), ".mustache");
    if (file.is_template)
        file.path = substring(file.path, strlen(file.path) - strlen(".mustache"));

    if (file.is_template && is_binary(file.bytes))
        fail("Save it as UTF-8, or take .mustache off its name to have it copied.",
             "'%s' is not plain text: it holds a NUL byte", file.origin);
    /* A template's line endings are part of what it writes, as in a .bat file. */
    if (file.is_template)
        file.bytes = buffer_of(skip_bom(buffer_string(&file.bytes)));
    bool is_ini = !file.is_template && equal_ignoring_case(file.path, "template.ini");
    if (is_ini) {
        layer->has_ini = true;
        file.bytes = endings_plain(file.bytes);
    }

    if (file.is_template && starts_with(file.path, "partials/"))
        PUSH(&layer->partials, (Partial){.name = file.path + strlen("partials/"),
                                         .file = file.origin,
                                         .text = buffer_string(&file.bytes)});
    else if (is_ini)
        layer->ini = ini_parse(file.origin, &file.bytes);
    else
        PUSH(&layer->files, file);
}

Layer layer_built_in(const char *folder)
{
    Layer layer = {0};
    const char *prefix = format("templates/%s/", folder);
    for (const EmbeddedFile *each = embedded_files; each->path; each++) {
        if (!starts_with(each->path, prefix) || each->path[strlen(prefix)] == '+')
            continue;
        LayerFile file = {each->path + strlen(prefix), each->path, .executable = each->executable};
        buffer_add(&file.bytes, each->bytes, each->size);
        Partials blocks = mustache_blocks(each->path, each->bytes);
        EACH (Partial, block, blocks)
            PUSH(&layer.partials, *block);
        layer_add_file(&layer, file);
    }
    return layer;
}
