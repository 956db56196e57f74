#include "plan/render.h"

#include <string.h>

#include "plan/layout.h"
#include "plan/target_variables.h"

/* The files that start with #!, as patterns for git, where ? stands for an awkward character. */
static Value *script_patterns(Layout layout)
{
    Strings patterns = {0};
    EACH (Placed, placed, layout) {
        if (!starts_with(buffer_string(&placed->file->bytes), "#!"))
            continue;
        char *pattern = format("%s", placed->path);
        for (char *c = pattern; (c = strpbrk(c, " \"*[\\")); c++)
            *c = '?';
        PUSH(&patterns, pattern);
    }
    return value_strings(patterns);
}

Outputs render_files(const Renderer *renderer)
{
    Layout layout = layout_of(renderer);
    const Project *project = &renderer->project;
    Value *variables =
        value_overlay(renderer->variables, target_variables(project, &project->targets));
    Value *gvgen = value_overlay(value_get(variables, "gvgen"), value_record());
    value_set(gvgen, "scripts", script_patterns(layout));
    value_set(variables, "gvgen", gvgen);

    Outputs outputs = {0};
    const Value *team_variables = NULL;
    EACH (Placed, placed, layout) {
        const LayerFile *file = placed->file;
        Output output = {placed->path, file->bytes, file->executable, placed->once,
                         .from_team = placed->layer->variables != NULL};
        if (output.from_team && !team_variables)
            team_variables = value_overlay(variables, placed->layer->variables);
        if (file->is_template)
            output.bytes =
                mustache_render(file->origin, buffer_string(&file->bytes),
                                output.from_team ? team_variables : variables, renderer->partials);
        PUSH(&outputs, output);
    }
    return outputs;
}

Strings output_paths(Outputs outputs)
{
    Strings paths = {0};
    EACH (Output, output, outputs)
        PUSH(&paths, output->path);
    return paths;
}
