/* The files that leave are deleted or kept aside, and their lines go from the source list and the
 * records. If gvgen.ini changes too, as it does for the demo or a line of [flags], the generated
 * files must follow, and that takes a whole update. Last, the project as it will then be is
 * searched for what still uses them. */
#include "plan/removal.h"

#include <string.h>

#include "base/disk.h"
#include "base/endings.h"
#include "base/ini_edit.h"
#include "base/path.h"
#include "model/project_path.h"
#include "model/python_package.h"
#include "model/store.h"
#include "plan/bindings.h"
#include "plan/declarations.h"
#include "plan/helpers.h"
#include "plan/list_edit.h"
#include "plan/update.h"

typedef struct {
    const Inventory *inventory;
    const Project *stored;
    const Layer *team;
    const Departure *departure;
    Strings paths; /* of the files that leave */
    Update update;
} Job;

Strings removal_kinds(void)
{
    return STRINGS("kernel", "module", "program", "test", "bench", "binding", "sample", "demo");
}

/* Whether gvgen may replace or delete what is there. If there is something else, it says so. */
static bool read_own_file(Job *job, const char *path, Buffer *bytes)
{
    const char *root = job->inventory->root;
    FileKind kind = disk_kind(path_join(root, path));
    if (kind == KIND_MISSING)
        return false;
    if (project_path_problem(path) || project_path_is_record(path)) {
        update_tell(&job->update, "left", path, "it is not among the project's own files.");
        return false;
    }
    if (kind != KIND_FILE || project_path_link_in(root, path)) {
        update_tell(&job->update, "left", path, format("%s.", update_obstacle(&job->update, path)));
        return false;
    }
    return disk_read(path_join(root, path), LARGEST_FILE, bytes);
}

static const char *why_kept(const Leaving *file)
{
    if (file->is_recorded)
        return "you edited it";
    if (file->checksum)
        return "it differs from what gvgen writes";
    return "gvgen has no record of writing it";
}

static void take_out(Job *job, const Leaving *file)
{
    Buffer bytes;
    if (!read_own_file(job, file->path, &bytes))
        return;
    if (added_is_unedited(bytes, file->checksum)) {
        update_tell(&job->update, "removed", file->path, "");
    } else {
        const char *kept = update_keep_copy(&job->update, file->path, bytes);
        update_tell(&job->update, "kept", file->path,
                    format("%s, so it is now %s.", why_kept(file), kept));
    }
    plan_delete(&job->update.plan, file->path, bytes);
}

static const Use *first_breaking_use(Uses uses, const char *path)
{
    EACH (Use, use, uses)
        if (use->breaks_build && equal(use->path, path))
            return use;
    return NULL;
}

/* An edited main stays if it can be built without the demo. */
static void rewrite_file(Job *job, const Rewrite *rewrite, Uses uses)
{
    Buffer bytes;
    if (!read_own_file(job, rewrite->path, &bytes))
        return;
    const Use *use = first_breaking_use(uses, rewrite->path);
    if (added_is_unedited(bytes, rewrite->checksum)) {
        update_tell(&job->update, "updated", rewrite->path, "");
    } else if (use) {
        const char *kept = update_keep_copy(&job->update, rewrite->path, bytes);
        update_tell(&job->update, "replaced", rewrite->path,
                    format("line %zu used the demo. Your text is now %s.", use->line, kept));
    } else {
        return;
    }
    plan_edit(&job->update.plan, rewrite->path, bytes, buffer_string(&rewrite->bare.bytes));
}

/* The demo's successors include the helpers, which may have been renamed or deleted by now. */
static void fit_to_helpers(Job *job)
{
    Plan *plan = &job->update.plan;
    Outputs code = {0};
    EACH (Change, change, plan->changes)
        if (change->action != ACTION_DELETE && language_of(change->path) != LANGUAGE_NONE)
            PUSH(&code, (Output){change->path, .bytes = change->bytes});
    Outputs missing = helpers_missing(plan->root, &job->inventory->project, job->team, code);
    Buffer all = {0};
    EACH (Output, output, code) {
        plan_find(plan, output->path)->bytes = output->bytes;
        buffer_text(&all, buffer_string(&output->bytes));
    }
    EACH (Output, helper, missing)
        if (is_header(helper->path) &&
            strstr(buffer_string(&all), format("%s\"", path_name(helper->path))))
            reconcile_new(&job->update, helper);
}

static bool is_one_of_them(const Job *job, const char *pattern)
{
    return contains(job->paths, path_patterns(pattern).items[0]);
}

/* Moves to `dropped` each line of [flags] that is for just one of the files. A glob stays, since it
 * is a rule for files to come as well. */
static Project without_flags(const Job *job, FileFlagsList *dropped)
{
    Project wanted = job->departure->wanted;
    wanted.file_flags = (FileFlagsList){0};
    EACH (FileFlags, line, job->departure->wanted.file_flags) {
        if (is_one_of_them(job, line->pattern))
            PUSH(dropped, *line);
        else
            PUSH(&wanted.file_flags, *line);
    }
    return wanted;
}

static void drop_flags_from(Job *job, const char *path)
{
    Plan *plan = &job->update.plan;
    Stored file = store_read(plan->root, path);
    Change *planned = plan_find(plan, path);
    Buffer plain = planned ? endings_plain(planned->bytes) : file.plain;
    const char *text = buffer_string(&plain);
    Ini ini = ini_parse(path, &plain);
    EACH (IniEntry, entry, ini) {
        IniEdit edit = {"flags", entry->key, .exact = true, .comment = COMMENT_ABOVE};
        if (ini_in(entry, "flags") && is_one_of_them(job, entry->key))
            text = ini_edit(text, edit);
    }
    if (planned)
        planned->bytes = endings_like(buffer_of(text), file.bytes);
    else
        plan_edit(plan, path, file.bytes, text);
}

static void drop_flags(Job *job, FileFlagsList dropped)
{
    drop_flags_from(job, STORE_INI);
    drop_flags_from(job, store_base_path(STORE_INI));
    EACH (FileFlags, line, dropped)
        update_tell(
            &job->update, "updated", STORE_INI,
            format("[flags] no longer has '%s = %s'.", line->pattern, shell_line(line->words)));
}

static void update_with(Job *job, const Project *wanted, const SourceList *list)
{
    Update rest =
        update_plan_without(job->inventory->root, job->stored, wanted, job->team, job->paths, list);
    EACH (Change, change, rest.plan.changes)
        PUSH(&job->update.plan.changes, *change);
    EACH (Event, event, rest.events)
        PUSH(&job->update.events, *event);
}

static SourceList shorter_list(const Job *job)
{
    const Project *project = &job->inventory->project;
    SourceList list = job->inventory->list;
    EACH (Target, target, job->departure->executables)
        list = list_without_executable(&list, project, target);
    return list_without(&list, project, job->paths);
}

/* A line of [flags] does no harm, so where there can be no update it stays, and is named. */
static void follow_with_generated(Job *job)
{
    const Inventory *inventory = job->inventory;
    const Project *wanted = &job->departure->wanted;
    bool has_records = store_has_records(inventory->root);
    bool has_team = job->team || !*wanted->template;
    bool changes_choice = job->departure->changes_choice;
    if (changes_choice && !has_records)
        fail("Run 'gvgen update' first. It writes them afresh, and keeps your edits.",
             "cannot change the generated files, since the records in .gvgen/ are missing");
    if (changes_choice && !has_team)
        fail("Run 'gvgen update --check' to see why. Nothing was changed.",
             "cannot change the generated files without the team's template");

    SourceList list = shorter_list(job);
    FileFlagsList dropped = {0};
    Project flagless = without_flags(job, &dropped);
    if (changes_choice || (dropped.count && has_records && has_team)) {
        update_with(job, &flagless, &list);
        drop_flags(job, dropped);
    } else if (!equal(list.text, inventory->list.text)) {
        const char *name = source_list_name(wanted->build);
        plan_edit(&job->update.plan, name, inventory->list.bytes, list.text);
        update_tell(&job->update, "updated", name, "");
    }
}

static void forget(Job *job)
{
    EACH (Added, record, job->inventory->records) {
        bool is_touched = false;
        EACH (IniEntry, file, record->files)
            if (contains(job->paths, file->key))
                is_touched = true;
        if (is_touched)
            added_forget(&job->update.plan, record, job->paths);
    }
}

/* The text that was generated last time, and what would be today. */
static Map generated_texts(const Job *job)
{
    Project project = job->inventory->project;
    declarations_read_needs(&project, job->team);
    Renderer renderer = renderer_for(&project, job->team);
    Outputs outputs = render_files(&renderer);
    Map texts = {0};
    EACH (Output, output, outputs) {
        if (output->once)
            continue;
        Buffer today = endings_plain(output->bytes);
        Buffer base = store_read(job->inventory->root, store_base_path(output->path)).plain;
        map_put(&texts, output->path,
                format("%s\n%s", buffer_string(&today), buffer_string(&base)));
    }
    return texts;
}

/* Where the list has a wildcard, any source may be built. */
static Map unbuilt_sources(const Inventory *inventory)
{
    Map unbuilt = {0};
    Map listed = map_of(targets_sources(&inventory->project.targets));
    if (python_is_on(&inventory->project))
        map_add(&listed, "python/module.cpp");
    EACH (String, path, inventory->tree.code)
        if (!is_header(*path) && !map_get(&listed, *path) && !inventory->list.beyond.file)
            map_add(&unbuilt, *path);
    return unbuilt;
}

static Gone what_is_gone(const Job *job)
{
    Gone gone = {job->paths, .unbuilt = unbuilt_sources(job->inventory),
                 .generated_texts = generated_texts(job),
                 .is_built_in = job->departure->is_built_in};
    EACH (Target, target, job->departure->executables)
        PUSH(&gone.executables, target->name);
    EACH (String, kernel, job->departure->unbound)
        PUSH(&gone.python_names,
             format("%s.%s", python_package(job->stored), python_function(*kernel)));
    return gone;
}

static Map planned_texts(const Plan *plan)
{
    Map texts = {0};
    EACH (Change, change, plan->changes) {
        Buffer plain = endings_plain(change->bytes);
        map_put(&texts, change->path, format("%s", buffer_string(&plain)));
    }
    return texts;
}

/* What calls the kernels of an attached project lies outside its root. */
static Tree with_callers(const Inventory *inventory)
{
    Tree tree = inventory->tree;
    if (!is_on(inventory->project.attached))
        return tree;
    tree.code = tree_code_around(inventory->root);
    push_all(&tree.code, inventory->tree.code);
    return tree;
}

Removal removal_plan(const Inventory *inventory, const Project *stored, const Layer *team,
                     const Departure *departure)
{
    Job job = {inventory,
               stored,
               team,
               departure,
               departure_paths(departure),
               .update.plan.root = inventory->root};
    Gone gone = what_is_gone(&job);
    EACH (Leaving, file, departure->files)
        take_out(&job, file);
    if (departure->rewrites.count) {
        Uses uses = uses_find(&inventory->tree, &gone);
        EACH (Rewrite, rewrite, departure->rewrites)
            rewrite_file(&job, rewrite, uses);
    }
    follow_with_generated(&job);
    if (departure->rewrites.count)
        fit_to_helpers(&job);
    EACH (String, kernel, departure->unbound)
        bindings_unlist(&job.update, stored, *kernel, job.paths);
    forget(&job);
    gone.new_texts = planned_texts(&job.update.plan);
    Tree searched = with_callers(inventory);
    return (Removal){job.update, uses_find(&searched, &gone)};
}
