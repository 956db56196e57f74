/* A project is layers of templates/, each over the last, and then a team's. A later layer's file
 * replaces an earlier one of the same path, and its partial replaces one of the same name, or with
 * a + at the end of its name adds to it. */
#include "plan/renderer.h"

#include <string.h>

#include "model/catalog.h"
#include "plan/variables.h"

static const Partial *find_partial(const Renderer *renderer, const char *name)
{
    const Partial *found = NULL;
    EACH (Partial, partial, renderer->partials)
        if (equal(partial->name, name))
            found = partial;
    return found;
}

/* Only a tag that has a line to itself passes its indentation on, and Mustache drops that line. */
static const char *joined(const Partial *first, const Partial *second)
{
    bool is_block = !first->text;
    if (is_block || (*first->text && !ends_with(first->text, "\n")))
        return format("{{>%s}}{{>%s}}", first->name, second->name);
    bool ends_line = ends_with(second->text, "\n");
    return format("{{>%s}}\n{{>%s}}%s", first->name, second->name, ends_line ? "\n" : "");
}

/* NAME+ goes after NAME. Each stays a partial of its own, so that errors name the right file. */
static void append_partial(Renderer *renderer, Partial more)
{
    const char *name = substring(more.name, strlen(more.name) - 1);
    const Partial *found = find_partial(renderer, name);
    Partial before = found ? *found : (Partial){.file = more.file, .text = ""};
    before.name = format("%zu+", renderer->partials.count);
    more.name = format("%zu+", renderer->partials.count + 1);
    PUSH(&renderer->partials, before);
    PUSH(&renderer->partials, more);
    const char *both = joined(&before, &more);
    PUSH(&renderer->partials, (Partial){.name = name, .file = more.file, .text = both});
}

static void add_layer(Renderer *renderer, Layer layer)
{
    PUSH(&renderer->layers, layer);
    EACH (Partial, each, layer.partials) {
        Partial partial = *each;
        partial.variables = layer.variables;
        if (ends_with(partial.name, "+"))
            append_partial(renderer, partial);
        else
            PUSH(&renderer->partials, partial);
    }
}

/* Adds templates/FOLDER, then each of its +FLAG folders whose variable is true. */
static void add_built_in(Renderer *renderer, const char *folder)
{
    add_layer(renderer, layer_built_in(folder));
    Strings names = layer_names(folder);
    EACH (String, name, names)
        if (**name == '+' && value_is_true(value_get(renderer->variables, *name + 1)))
            add_built_in(renderer, format("%s/%s", folder, *name));
}

static void add_team(Renderer *renderer, const Layer *team)
{
    if (!team)
        return;
    renderer->variables = value_overlay(team->variables, renderer->variables);
    add_layer(renderer, *team);
}

static Strings folders_for(const Project *project)
{
    const char *start = is_on(project->bare) ? "bare" : "demo";
    Strings folders = STRINGS("common");
    if (is_on(project->attached))
        PUSH(&folders, "helpers");
    else if (!is_on(project->adopted))
        push_all(&folders, STRINGS("helpers", format("%s/common", start),
                                   format("%s/%s", start, project->lang)));
    push_all(&folders,
             STRINGS(format("kind/%s", project->kind), format("build/%s", project->build)));
    if (project_can_check_libraries(project))
        EACH (String, library, project->targets.library.dependencies.libraries)
            push_unique(&folders, format("libs/%s", *library));
    if (project->targets.library.dependencies.packages.count)
        PUSH(&folders, "packages");
    if (*project->version)
        PUSH(&folders, "version");
    if (*project->license)
        PUSH(&folders, format("license/%s", project->license));
    Strings extras = split(project->with, " ");
    EACH (String, extra, extras)
        PUSH(&folders, format("with/%s", *extra));
    if (is_on(project->attached))
        push_all(&folders, STRINGS("attach/common", format("attach/%s", project->build)));
    return folders;
}

static Renderer built_in_renderer(const Project *project)
{
    Renderer renderer = {*project, .variables = variables_of(project)};
    Strings folders = folders_for(project);
    EACH (String, folder, folders)
        add_built_in(&renderer, *folder);
    return renderer;
}

Strings renderer_line_keys(void)
{
    Strings keys = layer_names("build");
    PUSH(&keys, "configure");
    return keys;
}

static Strings lines_for(const Renderer *renderer, const char *key)
{
    Strings lines = {0};
    EACH (Layer, layer, renderer->layers) {
        EACH (IniEntry, entry, layer->ini) {
            if (!ini_is(entry, "build", key))
                continue;
            const char *line = render_entry(renderer, layer, entry);
            if (*line)
                PUSH(&lines, line);
        }
    }
    return lines;
}

Renderer renderer_for(const Project *project, const Layer *team)
{
    Renderer renderer = built_in_renderer(project);
    add_team(&renderer, team);
    Value *lines = value_record();
    Strings keys = renderer_line_keys();
    EACH (String, key, keys)
        value_set(lines, *key, value_strings(lines_for(&renderer, *key)));
    value_set(renderer.variables, "layer_lines", lines);
    return renderer;
}

Renderer renderer_for_folders(const Project *project, const Layer *team, Strings folders)
{
    Renderer renderer = built_in_renderer(project);
    renderer.layers.count = 0;
    EACH (String, folder, folders)
        add_built_in(&renderer, *folder);
    size_t wanted = renderer.layers.count;
    add_team(&renderer, team);
    renderer.layers.count = wanted;
    return renderer;
}

Renderer renderer_for_item(const Project *project, const Layer *team, Strings folders,
                           const char *item)
{
    Renderer renderer = renderer_for_folders(project, team, folders);
    const char *prefix = value_get(renderer.variables, "prefix")->text;
    value_set_text(renderer.variables, "item", item);
    value_set_text(renderer.variables, "function", format("%s%s", prefix, item));
    return renderer;
}

const Value *renderer_variables(const Renderer *renderer, const Layer *layer)
{
    if (!layer || !layer->variables)
        return renderer->variables;
    return value_overlay(renderer->variables, layer->variables);
}

static const char *render_value(const Renderer *renderer, const Layer *layer, const char *value,
                                Place place)
{
    if (!strstr(value, "{{"))
        return value;
    /* Blank lines in place of what comes before it give an error the right line number. */
    Buffer text = {0};
    for (const char *c = place.text; c < place.at; c++)
        if (*c == '\n')
            buffer_char(&text, '\n');
    buffer_text(&text, value);
    Buffer out = mustache_render(place.file, buffer_string(&text),
                                 renderer_variables(renderer, layer), renderer->partials);
    return trim(buffer_string(&out));
}

const char *render_entry(const Renderer *renderer, const Layer *layer, const IniEntry *entry)
{
    return render_value(renderer, layer, entry->value, entry->value_place);
}

const char *render_bare_entry(const Renderer *renderer, const Layer *layer, const IniEntry *entry)
{
    bool is_inside_section = strstr(entry->comment, "{{/") != NULL;
    if (is_inside_section)
        return ini_uncomment(render_entry(renderer, layer, entry));
    return render_value(renderer, layer, entry->bare, entry->value_place);
}

Strings render_paths_entry(const Renderer *renderer, const Layer *layer, const IniEntry *entry)
{
    return split(render_bare_entry(renderer, layer, entry), "," WHITESPACE);
}

const char *render_text(const Renderer *renderer, const char *text)
{
    Buffer out = mustache_render("template.ini", text, renderer->variables, renderer->partials);
    return buffer_string(&out);
}

const char *render_partial(const Renderer *renderer, const char *name)
{
    return render_text(renderer, format("{{>%s}}", name));
}
