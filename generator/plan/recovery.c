/* The text that was first generated is gone, so today's takes its place as the base for merges.
 * Whatever a file has that differs from it counts as the user's edit, and stays. Some of that may
 * be an older gvgen's text, so the difference is kept for the user to read. */
#include "plan/recovery.h"

#include "base/disk.h"
#include "base/endings.h"
#include "base/path.h"
#include "model/catalog.h"
#include "model/project_path.h"
#include "model/settings.h"
#include "model/source_list.h"
#include "model/store.h"
#include "plan/declarations.h"
#include "plan/records.h"

static void check_same_choices(const Project *stored, const Project *wanted)
{
    Strings keys = project_keys(), incidental = STRINGS("template", "commit", "year");
    EACH (String, key, keys)
        if (!contains(incidental, *key) &&
            !equal(project_get(stored, *key), project_get(wanted, *key)))
            fail("Run 'gvgen update' alone first. It writes them afresh, and keeps your edits.",
                 "cannot change '%s', since the records in .gvgen/ are missing", *key);
}

static bool is_missing(const Update *update, const char *path)
{
    return disk_kind(path_join(update->plan.root, path)) == KIND_MISSING;
}

static void keep_edits(Update *update, const Output *output)
{
    const char *path = path_join(update->plan.root, output->path), *diff;
    if (project_path_link_in(update->plan.root, output->path) || disk_kind(path) != KIND_FILE)
        return;
    Buffer yours = store_read(update->plan.root, output->path).bytes;
    if (same_text(yours, output->bytes))
        return;
    const char *kept = update_keep_diff(update, output->path, yours, output->bytes, &diff);
    update_tell(update, "kept", output->path,
                format("it differs from what gvgen writes, as %s shows.", kept));
}

/* A file that the build can do without may have been removed on purpose. */
static void recover_file(Update *update, const Output *output, Strings optional)
{
    const char *base = store_base_path(output->path);
    if (!is_missing(update, base))
        return;
    bool is_needed = !output->from_team && !path_matches(output->path, optional);
    if (!is_missing(update, output->path)) {
        keep_edits(update, output);
    } else if (is_needed) {
        bool is_blocked = !reconcile_new(update, output);
        if (is_blocked)
            return;
    }
    plan_create(&update->plan, base, output->bytes, output->executable);
}

Update recovery_plan(const char *root, const Project *stored, const Project *wanted,
                     const Layer *team)
{
    check_same_choices(stored, wanted);
    SourceList list = source_list_read(wanted->build, root); /* fails if 'build' was edited since */
    Project project = *wanted;
    project.targets = source_list_targets(&list, project.name);
    declarations_read_needs(&project, team);
    Renderer renderer = renderer_for(&project, team);
    Update update = {.plan.root = root, .targets = project.targets};
    Strings once = {0}, skipped = project_skip_patterns(wanted);
    Strings optional = ini_words(layer_ini("common"), "init", "keep");
    Outputs outputs = render_files(&renderer);
    update.generated = output_paths(outputs);
    EACH (Output, output, outputs) {
        if (equal(output->path, STORE_INI)) {
            if (is_missing(&update, store_base_path(STORE_INI)))
                plan_create(&update.plan, store_base_path(STORE_INI), output->bytes, false);
        } else if (!output->once && !path_matches(output->path, skipped)) {
            recover_file(&update, output, optional);
        } else if (output->once && store_counts_once(output->path)) {
            PUSH(&once, output->path);
        }
    }
    if (is_missing(&update, STORE_ONCE))
        plan_create(&update.plan, STORE_ONCE, buffer_of(store_once_text(once)), false);
    records_save_choices(&update.plan, stored, wanted);
    update_tell(&update, "created", ".gvgen/", "its records were missing. Commit them.");
    return update;
}
