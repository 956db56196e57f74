#include "plan/render.h"

#include <stdlib.h>
#include <string.h>

#include "base/map.h"
#include "base/path.h"
#include "model/catalog.h"
#include "model/project_path.h"
#include "model/sources.h"
#include "model/store.h"
#include "plan/variables.h"

typedef struct {
    const char *path;
    const LayerFile *file;
    const Value *variables;
    size_t order;
} Placed;

typedef LIST(Placed) Layout;

static const Partial *find_partial(const Renderer *renderer, const char *name)
{
    const Partial *found = NULL;
    EACH (Partial, partial, renderer->partials)
        if (equal(partial->name, name))
            found = partial;
    return found;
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
    PUSH(&renderer->partials, (Partial){.name = name,
                                        .file = more.file,
                                        .text = format("{{>%s}}{{>%s}}", before.name, more.name)});
}

static void renderer_add(Renderer *renderer, Layer layer)
{
    PUSH(&renderer->layers, layer);
    EACH (Partial, partial, layer.partials) {
        if (ends_with(partial->name, "+"))
            append_partial(renderer, *partial);
        else
            PUSH(&renderer->partials, *partial);
    }
}

void renderer_add_built_in(Renderer *renderer, const char *folder)
{
    renderer_add(renderer, layer_built_in(folder));
    Strings names = layer_names(folder);
    EACH (String, name, names)
        if (**name == '+' && value_is_true(value_get(renderer->variables, *name + 1)))
            renderer_add_built_in(renderer, format("%s/%s", folder, *name));
}

void renderer_add_team(Renderer *renderer, Layer layer, const Value *variables)
{
    layer.variables = variables;
    renderer->variables = value_overlay(variables, renderer->variables);
    renderer_add(renderer, layer);
}

void renderer_keep_partials_only(Renderer *renderer)
{
    EACH (Layer, layer, renderer->layers)
        layer->files.count = 0;
}

static Strings folders_for(const Project *project)
{
    const char *start = is_on(project->bare) ? "bare" : "demo";
    Strings folders = STRINGS("common");
    if (!is_on(project->adopted))
        push_all(&folders, STRINGS("helpers", format("%s/common", start),
                                   format("%s/%s", start, project->lang)));
    push_all(&folders,
             STRINGS(format("kind/%s", project->kind), format("build/%s", project->build)));
    if (*project->license)
        PUSH(&folders, format("license/%s", project->license));
    Strings extras = split(project->with, " ");
    EACH (String, extra, extras)
        PUSH(&folders, format("with/%s", *extra));
    return folders;
}

Renderer renderer_for(const Project *project)
{
    Renderer renderer = {.variables = variables_of(project)};
    Strings folders = folders_for(project);
    EACH (String, folder, folders)
        renderer_add_built_in(&renderer, *folder);
    return renderer;
}

void renderer_record(Renderer *renderer, const Project *project)
{
    value_set(renderer->variables, "gvgen", value_get(variables_of(project), "gvgen"));
}

static int compare_placed(const void *a, const void *b)
{
    const Placed *first = a, *second = b;
    int by_path = strcmp(first->path, second->path);
    return by_path ? by_path : first->order < second->order ? -1 : 1;
}

static const char *render_value(const Renderer *renderer, const char *value, Place place)
{
    if (!strstr(value, "{{"))
        return value;
    /* Blank lines in place of what comes before it give an error the right line number. */
    Buffer text = {0};
    for (const char *c = place.text; c < place.at; c++)
        if (*c == '\n')
            buffer_char(&text, '\n');
    buffer_text(&text, value);
    Buffer out =
        mustache_render(place.file, buffer_string(&text), renderer->variables, renderer->partials);
    return trim(buffer_string(&out));
}

const char *render_entry(const Renderer *renderer, const IniEntry *entry)
{
    return render_value(renderer, entry->value, entry->value_place);
}

const char *render_bare_entry(const Renderer *renderer, const IniEntry *entry)
{
    bool is_inside_section = strstr(entry->comment, "{{/") != NULL;
    if (is_inside_section)
        return ini_uncomment(render_entry(renderer, entry));
    return render_value(renderer, entry->bare, entry->value_place);
}

Strings render_paths_entry(const Renderer *renderer, const IniEntry *entry)
{
    return split(render_bare_entry(renderer, entry), "," WHITESPACE);
}

static Strings patterns_of(const Renderer *renderer, const Layer *layer, const char *key)
{
    Strings patterns = {0};
    EACH (IniEntry, entry, layer->ini) {
        if (!ini_is(entry, "files", key))
            continue;
        Strings paths = render_paths_entry(renderer, entry);
        EACH (String, path, paths)
            push_all(&patterns, path_patterns(*path));
    }
    return patterns;
}

static const char *path_of(const Renderer *renderer, const LayerFile *file, const Value *variables)
{
    Buffer path = mustache_render(file->origin, file->path, variables, renderer->partials);
    return buffer_string(&path);
}

static const Value *variables_for(const Renderer *renderer, const Layer *layer)
{
    if (!layer->variables)
        return renderer->variables;
    return value_overlay(renderer->variables, layer->variables);
}

static void check_team_path(const char *path, const LayerFile *file)
{
    const char *problem = project_path_problem(path);
    if (path_matches(lower(path), STRINGS(".gvgen", ".gvgen/*", STORE_INI)))
        problem = "gvgen keeps its own records there";
    if (problem)
        fail("Rename it in the template, or check the variables in its name.",
             "'%s' cannot be written to '%s': %s", file->origin, path, problem);
}

static void lay_over(Layout *all, const Renderer *renderer, const Layer *layer)
{
    Strings dropped = patterns_of(renderer, layer, "drop"),
            ignored = patterns_of(renderer, layer, "ignore");
    const char *list = value_get(renderer->variables, "source_list")->text;
    size_t kept = 0, order = all->count ? all->items[all->count - 1].order : 0;
    EACH (Placed, placed, *all)
        if (!path_matches(placed->path, dropped) || equal(placed->path, STORE_INI) ||
            equal(placed->path, list))
            all->items[kept++] = *placed;
    all->count = kept;

    const Value *variables = variables_for(renderer, layer);
    EACH (LayerFile, file, layer->files) {
        const char *path = path_of(renderer, file, variables);
        if (path_matches(path, ignored))
            continue;
        if (layer->variables)
            check_team_path(path, file);
        PUSH(all, (Placed){path, file, layer->variables, ++order});
    }
}

static void check_folders(Layout layout, Strings paths)
{
    Map files = map_of(paths);
    EACH (Placed, placed, layout)
        for (const char *up = path_folder(placed->path); !equal(up, "."); up = path_folder(up))
            if (map_get(&files, up))
                fail("Rename one of them in the template.",
                     "'%s' is both a file and the folder of '%s'", up, placed->path);
}

/* Decides which template makes each path: of several, the last layer's. */
static Layout lay_out(const Renderer *renderer)
{
    Layout all = {0}, winners = {0};
    EACH (Layer, layer, renderer->layers)
        lay_over(&all, renderer, layer);
    if (all.count)
        qsort(all.items, all.count, sizeof(Placed), compare_placed);
    for (size_t i = 0; i < all.count; i++)
        if (i + 1 == all.count || !equal(all.items[i].path, all.items[i + 1].path))
            PUSH(&winners, all.items[i]);
    return winners;
}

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
    Layout layout = lay_out(renderer);
    Strings paths = {0}, once = {0};
    EACH (Placed, placed, layout)
        PUSH(&paths, placed->path);
    check_folders(layout, paths);
    EACH (Layer, layer, renderer->layers)
        push_all(&once, patterns_of(renderer, layer, "once"));
    sources_describe(sources_by_convention(paths), renderer->variables);

    value_set(value_get(renderer->variables, "gvgen"), "scripts", script_patterns(layout));

    Outputs outputs = {0};
    const Value *team_variables = NULL;
    EACH (Placed, placed, layout) {
        const LayerFile *file = placed->file;
        Output output = {placed->path, file->bytes, file->executable,
                         path_matches(placed->path, once), placed->variables != NULL};
        if (placed->variables && !team_variables)
            team_variables = value_overlay(renderer->variables, placed->variables);
        if (file->is_template)
            output.bytes = mustache_render(file->origin, buffer_string(&file->bytes),
                                           placed->variables ? team_variables : renderer->variables,
                                           renderer->partials);
        PUSH(&outputs, output);
    }
    return outputs;
}

static void add_paths(Strings *paths, const Renderer *renderer, const Layer *layer)
{
    const Value *variables = variables_for(renderer, layer);
    EACH (LayerFile, file, layer->files)
        PUSH(paths, path_of(renderer, file, variables));
}

Strings render_possible_paths(const Renderer *renderer)
{
    Strings paths = {0}, groups = STRINGS("build", "demo", "kind", "license", "with");
    EACH (Layer, layer, renderer->layers)
        add_paths(&paths, renderer, layer);
    EACH (String, group, groups) {
        Strings names = layer_names(*group);
        EACH (String, name, names) {
            Layer layer = layer_built_in(path_join(*group, *name));
            add_paths(&paths, renderer, &layer);
        }
    }
    return paths;
}

Strings output_paths(Outputs outputs)
{
    Strings paths = {0};
    EACH (Output, output, outputs)
        PUSH(&paths, output->path);
    return paths;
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
