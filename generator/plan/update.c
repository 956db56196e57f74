/* An update goes in two halves. First it works out what the project is to build: the source list,
 * less the parts that are turned off, with the sources that are new in its layers. Then it renders
 * that project, and reconciles each file with the disk and with the text generated last time. */
#include "plan/update.h"

#include "base/disk.h"
#include "base/path.h"
#include "model/choice.h"
#include "model/forced_headers.h"
#include "model/settings.h"
#include "model/store.h"
#include "plan/bindings.h"
#include "plan/build_change.h"
#include "plan/declarations.h"
#include "plan/helpers.h"
#include "plan/layout.h"
#include "plan/list_edit.h"
#include "plan/records.h"

typedef struct {
    Update update;
    const Project *before, *wanted; /* as last generated, and as it is to be */
    bool changes_build;
    Strings skipped;
    Renderer renderer;
    Renderer list_renderer; /* of the build system that the list is in now */
    Map generated; /* the paths of its layout */
    Stored once; /* the record of the files that were written once */
    Strings fresh; /* such files that are yet to be written */
    Outputs retired; /* such files whose part is turned off */
    SourceList list, edited; /* zero if it has none, and needs none */
    Outputs outputs;
    Strings removed; /* files that gvgen remove is taking out */
    const SourceList *shorter; /* the list without them; NULL in any other command */
} Job;

static void check_fixed_settings(const Job *job)
{
    Strings keys = STRINGS("name", "kind", "adopted", "attached");
    bool loses_demo = !is_on(job->before->bare) && is_on(job->wanted->bare);
    if (loses_demo && !job->shorter)
        fail("Run 'gvgen remove demo', or put 'bare = false' back in " STORE_INI ".",
             "'bare' cannot change while the demo's files are there");
    if (!loses_demo)
        PUSH(&keys, "bare");
    if (!is_on(job->before->adopted))
        PUSH(&keys, "lang");
    EACH (String, key, keys)
        if (!equal(project_get(job->before, *key), project_get(job->wanted, *key)))
            fail(format("Put '%s = %s' back in " STORE_INI ".", *key,
                        project_get(job->before, *key)),
                 "'%s' cannot change, since your sources are written for it", *key);
}

/* skip leaves files alone. It cannot keep out a new one that the other build files read. */
static bool is_skipped(const Job *job, const char *path)
{
    if (!path_matches(path, job->skipped))
        return false;
    const char *root = job->update.plan.root;
    if (disk_kind(path_join(root, path)) != KIND_MISSING ||
        disk_kind(path_join(root, store_base_path(path))) != KIND_MISSING)
        return true;
    return !contains(ini_words(choice_ini("build", job->wanted->build), "probe", "inputs"), path);
}

static void keep_current(Job *job)
{
    EACH (Output, output, job->outputs)
        if (!output->once && !is_skipped(job, output->path))
            reconcile_current(&job->update, output);

    const char *root = job->update.plan.root;
    Strings paths = store_base_paths(root);
    EACH (String, path, paths) {
        const Placed *placed = map_get(&job->generated, *path);
        if ((placed && !placed->once) || equal(*path, STORE_INI))
            continue;
        Buffer base = store_read(root, store_base_path(*path)).bytes;
        if (!placed && !path_matches(*path, job->skipped))
            reconcile_retired(&job->update, *path, base, job->changes_build);
        plan_delete(&job->update.plan, store_base_path(*path), base);
    }
}

/* Sources are the user's, and go only when the part or library that brought them is off. */
static void find_retired(Job *job)
{
    if (equal(job->before->with, job->wanted->with) && equal(job->before->libs, job->wanted->libs))
        return;
    Project without = *job->before;
    without.with = job->wanted->with;
    without.libs = job->wanted->libs;
    project_configure_targets(&without);
    Renderer then = renderer_for(job->before, NULL);
    Renderer now = renderer_for(&without, NULL);
    Outputs had = render_files(&then);
    Map staying = map_of(output_paths(render_files(&now)));
    EACH (Output, output, had) {
        bool stays = map_get(&staying, output->path) || map_get(&job->generated, output->path);
        if (output->once && !stays && !contains(job->removed, output->path))
            PUSH(&job->retired, *output);
    }
}

/* Returns the targets that they bring. */
static Targets find_fresh(Job *job, Layout layout)
{
    job->once = store_read(job->update.plan.root, STORE_ONCE);
    const char *text = buffer_string(&job->once.plain);
    const char *marker = find_line(text, "<<<<<<<");
    if (marker)
        fail_at((Place){STORE_ONCE, text, marker}, CONFLICT_REMEDY " Nothing was changed.",
                "unresolved merge conflict");
    Map known = map_of(split(text, "\n"));
    Strings waiting = helpers_waiting_for_use(&job->renderer);
    EACH (Placed, placed, layout) {
        bool waits_for_use = !placed->layer->variables && contains(waiting, placed->path);
        if (waits_for_use || path_matches(placed->path, job->skipped))
            map_add(&known, placed->path);
        if (placed->once && store_counts_once(placed->path) && !map_get(&known, placed->path))
            PUSH(&job->fresh, placed->path);
    }
    return layout_targets(layout, job->wanted->name, &known);
}

static void find_targets(Job *job, Targets fresh)
{
    const char *root = job->update.plan.root;
    const char *build = job->before->build;
    Targets more = targets_joined(&job->wanted->targets, &fresh);
    bool needs_list = job->changes_build || job->retired.count || !targets_are_empty(&more);
    if (!needs_list && !source_list_is_present(build, root))
        return;
    job->list = source_list_read(build, root);
    job->edited = job->shorter ? *job->shorter : job->list;
    job->edited = list_without(&job->edited, job->before, output_paths(job->retired));
    job->edited = list_with(&job->edited, &job->list_renderer, &more);

    Targets *targets = &job->renderer.project.targets;
    Target needs = targets->library;
    *targets = source_list_targets(&job->edited, job->wanted->name);
    targets->library.flags = needs.flags;
    targets->library.dependencies = needs.dependencies;
}

/* Returns whether the file now counts as written. */
static bool write_fresh(Job *job, const Output *output)
{
    const char *root = job->update.plan.root;
    bool was_kept_current =
        disk_kind(path_join(root, store_base_path(output->path))) != KIND_MISSING;
    if (was_kept_current)
        return true;
    if (disk_kind(path_join(root, output->path)) != KIND_FILE)
        return reconcile_new(&job->update, output);
    update_tell(&job->update, "kept", output->path, "you have a file of that name already.");
    return true;
}

static void write_once(Job *job)
{
    EACH (Output, output, job->retired)
        if (!path_matches(output->path, job->skipped))
            reconcile_retired(&job->update, output->path,
                              bindings_unedited(job->update.plan.root, job->before, output), false);
    Strings retired = output_paths(job->retired);
    /* One that is still generated must stay on record, or it would be written again. */
    EACH (String, path, job->removed)
        if (!map_get(&job->generated, *path))
            PUSH(&retired, *path);
    Strings lines = split(buffer_string(&job->once.plain), "\n");
    Strings written = {0};
    EACH (String, line, lines)
        if (!contains(retired, *line))
            PUSH(&written, *line);
    size_t kept = written.count;
    Map fresh = map_of(job->fresh);
    EACH (Output, output, job->outputs)
        if (map_get(&fresh, output->path) && write_fresh(job, output))
            PUSH(&written, output->path);
    if (written.count > kept || retired.count)
        plan_edit(&job->update.plan, STORE_ONCE, job->once.bytes, store_once_text(written));
}

static void change_build(Job *job)
{
    build_change_carry_list(&job->update, &job->renderer, &job->list_renderer, &job->list);
    Map reconciled = {0};
    EACH (Output, output, job->outputs)
        if (!is_skipped(job, output->path))
            map_add(&reconciled, output->path);
    build_change_finish(&job->update, job->before->build, job->wanted->build, &reconciled);
}

static void save_list(Job *job)
{
    if (!job->list.file || equal(job->list.text, job->edited.text))
        return;
    const char *name = source_list_name(job->wanted->build);
    plan_edit(&job->update.plan, name, job->list.bytes, job->edited.text);
    update_tell(&job->update, "updated", name, "");
}

Update update_plan_without(const char *root, const Project *stored, const Project *wanted,
                           const Layer *team, Strings removed, const SourceList *shorter)
{
    Project before = store_load_generated(root);
    Project project = *wanted;
    /* Only a change of libraries asks, or gvgen add would leave the project stale. */
    if (!equal(before.libs, wanted->libs))
        project.gained_helpers =
            disk_kind(path_join(root, store_addition_path("helpers"))) != KIND_MISSING;
    before.gained_helpers = project.gained_helpers;
    declarations_read_needs(&project, team);
    Job job = {.update.plan.root = root,
               .before = &before,
               .wanted = wanted,
               .changes_build = !equal(before.build, wanted->build),
               .skipped = project_skip_patterns(wanted),
               .renderer = renderer_for(&project, team),
               .removed = removed,
               .shorter = shorter};
    job.list_renderer = job.changes_build ? renderer_for(&before, NULL) : job.renderer;
    Layout layout = layout_of(&job.renderer);
    check_fixed_settings(&job);
    forced_headers_check(split(before.with, " "), split(wanted->with, " "), wanted->file_flags);
    EACH (Placed, placed, layout)
        map_put(&job.generated, placed->path, placed);
    find_retired(&job);
    find_targets(&job, find_fresh(&job, layout));

    job.outputs = render_files(&job.renderer);
    job.update.generated = output_paths(job.outputs);
    job.update.targets = job.renderer.project.targets;
    keep_current(&job);
    write_once(&job);
    bindings_follow(&job.update, &before, &job.renderer.project, team, removed);
    if (job.changes_build)
        change_build(&job);
    else
        save_list(&job);
    records_save(&job.update.plan, stored, wanted, !update_is_unresolved(&job.update));
    return job.update;
}

Update update_plan(const char *root, const Project *stored, const Project *wanted,
                   const Layer *team)
{
    return update_plan_without(root, stored, wanted, team, (Strings){0}, NULL);
}
