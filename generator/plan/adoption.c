#include "plan/adoption.h"

#include "base/disk.h"
#include "base/endings.h"
#include "base/path.h"
#include "model/build_files.h"
#include "model/catalog.h"
#include "model/store.h"
#include "plan/list_edit.h"
#include "plan/records.h"

static bool exists(const char *root, const char *path)
{
    return disk_kind(path_join(root, path)) != KIND_MISSING;
}

/* Whether the user has a file there that gvgen adds its own lines to. */
static bool takes_lines(const char *root, const char *path)
{
    if (!contains(STRINGS(".gitignore", ".gitattributes"), path))
        return false;
    return disk_kind(path_join(root, path)) == KIND_FILE &&
           !is_binary(store_read(root, path).bytes);
}

void adoption_check(const char *root, const char *build)
{
    if (exists(root, STORE_INI))
        fail("To change it, use 'gvgen update' or 'gvgen add'.",
             "this is a gvgen project already: it has a " STORE_INI);
    if (exists(root, store_base_path(STORE_INI)))
        fail(format("To go on with it, copy %s to " STORE_INI
                    ". To start afresh, move .gvgen/ away.",
                    store_base_path(STORE_INI)),
             "this was a gvgen project: it has a .gvgen/, but no " STORE_INI);
    Strings files = build_files_present(root, build);
    if (files.count)
        fail("Move it away, or choose another --build. Nothing was changed.",
             "this folder has a build for %s already: '%s'", build, files.items[0]);
}

/* On some disks a name in another letter case is the same file. */
static const char *namesake(const char *root, const char *path)
{
    const char *folder = path_join(root, path_folder(path));
    Strings names = disk_target_kind(folder) == KIND_FOLDER ? disk_list(folder) : (Strings){0};
    EACH (String, name, names)
        if (equal_ignoring_case(*name, path_name(path)))
            return path_join(path_folder(path), *name);
    return NULL;
}

Strings adoption_keep(const char *root, Project *project, const Renderer *renderer)
{
    Strings kept = {0}, optional = ini_words(layer_ini("common"), "init", "keep");
    Outputs outputs = render_files(renderer);
    EACH (Output, output, outputs) {
        const char *path = output->path;
        bool is_optional = path_matches(path, optional) || output->from_team;
        const char *yours = exists(root, path)                  ? path
                            : is_optional && !output->from_team ? namesake(root, path)
                                                                : NULL;
        if (!yours || takes_lines(root, path))
            continue;
        if (!is_optional)
            fail("Move it away, or choose another --build. Nothing was changed.",
                 "the build needs to write '%s', and you have a file of that name", yours);
        PUSH(&kept, path);
    }
    if (kept.count)
        project->skip = trim(format("%s %s", project->skip, shell_line(kept)));
    return kept;
}

/* gvgen's lines stay together, so that update can merge later changes into them. */
static void append_lines(Plan *plan, const Change *change)
{
    Stored yours = store_read(plan->root, change->path);
    Buffer added = endings_plain(change->bytes);
    const char *text = buffer_string(&yours.plain);
    if (*text && !ends_with(text, "\n"))
        text = format("%s\n", text);
    if (*text)
        text = format("%s\n", text);
    plan_edit(plan, change->path, yours.bytes, format("%s%s", text, buffer_string(&added)));
}

Plan adoption_plan(const char *root, const Renderer *renderer, Strings kept, Sources sources)
{
    Outputs all = render_files(renderer), outputs = {0};
    EACH (Output, output, all)
        if (!contains(kept, output->path))
            PUSH(&outputs, *output);
    Sources written = sources_by_convention(output_paths(outputs));
    EACH (Source, source, written)
        PUSH(&sources, *source);
    EACH (Output, output, outputs)
        if (equal(output->path, value_get(renderer->variables, "source_list")->text) &&
            !output->from_team)
            output->bytes = buffer_of(source_list_render(renderer, sources));

    Plan fresh = {.root = root}, plan = {.root = root};
    records_create_all(&fresh, outputs);
    EACH (Change, change, fresh.changes) {
        if (takes_lines(root, change->path))
            append_lines(&plan, change);
        else
            PUSH(&plan.changes, *change);
    }
    return plan;
}
