#include "plan/update.h"

#include "base/disk.h"
#include "base/map.h"
#include "base/path.h"
#include "model/build_files.h"
#include "model/choice.h"
#include "model/store.h"
#include "model/valid_names.h"
#include "plan/list_edit.h"
#include "plan/records.h"

typedef struct {
    Update update;
    const Project *before, *wanted; /* as last generated, and as it is to be */
    const Renderer *renderer;
    Outputs outputs;
    Map generated; /* the outputs' paths */
    Strings skipped;
    Strings added, removed; /* files that are written once */
    bool changes_build;
} Job;

static void check_fixed_settings(const Job *job)
{
    Strings keys = STRINGS("name", "kind", "bare", "adopted");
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
        const Output *output = map_get(&job->generated, *path);
        if ((output && !output->once) || equal(*path, STORE_INI))
            continue;
        Buffer base = store_read(root, store_base_path(*path)).bytes;
        if (!output && !path_matches(*path, job->skipped))
            reconcile_retired(&job->update, *path, base, job->changes_build);
        plan_delete(&job->update.plan, store_base_path(*path), base);
    }
}

/* Sources are the user's, and go only when the part that brought them is turned off. */
static void retire_parts(Job *job)
{
    if (equal(job->before->with, job->wanted->with))
        return;
    Project without = *job->before;
    without.with = job->wanted->with;
    Renderer then = renderer_for(job->before), now = renderer_for(&without);
    Outputs had = render_files(&then);
    Map staying = map_of(output_paths(render_files(&now)));
    EACH (Output, output, had) {
        if (output->once && !map_get(&staying, output->path) &&
            !map_get(&job->generated, output->path)) {
            reconcile_retired(&job->update, output->path, output->bytes, false);
            PUSH(&job->removed, output->path);
        }
    }
}

static void write_once(Job *job)
{
    const char *root = job->update.plan.root;
    Stored once = store_read(root, STORE_ONCE);
    const char *text = buffer_string(&once.plain), *marker = find_line(text, "<<<<<<<");
    if (marker)
        fail_at((Place){STORE_ONCE, text, marker}, CONFLICT_REMEDY " Nothing was changed.",
                "unresolved merge conflict");
    retire_parts(job);
    Strings written = {0}, lines = split(text, "\n");
    EACH (String, line, lines)
        if (!contains(job->removed, *line))
            PUSH(&written, *line);
    Map known = map_of(written);
    EACH (Output, output, job->outputs) {
        if (!output->once || !store_counts_once(output->path) || map_get(&known, output->path) ||
            path_matches(output->path, job->skipped))
            continue;
        /* One that used to be kept current is the user's now. */
        bool is_theirs = disk_kind(path_join(root, store_base_path(output->path))) != KIND_MISSING;
        if (!is_theirs && disk_kind(path_join(root, output->path)) == KIND_FILE)
            update_tell(&job->update, "kept", output->path,
                        "you have a file of that name already.");
        else if (!is_theirs && !reconcile_new(&job->update, output))
            continue;
        PUSH(&written, output->path);
        PUSH(&job->added, output->path);
    }
    if (job->added.count || job->removed.count)
        plan_edit(&job->update.plan, STORE_ONCE, once.bytes, store_once_text(written));
}

static Strings sorted_lines(const char *text)
{
    Map lines = map_of(split(text, "\n"));
    return map_keys(&lines);
}

static void check_carried(const Project *wanted, const Source *source)
{
    const char *next_step = "Rename it, then update again. Nothing was changed.";
    Strings paths = source->role == ROLE_INCLUDE ? split(source->path, ":") : STRINGS(source->path);
    EACH (String, path, paths) {
        const char *problem = source_list_path_problem(wanted->build, *path);
        if (problem)
            fail(next_step, "%s cannot build '%s': %s", wanted->build, *path, problem);
    }
    const char *program = source_program(source, wanted->name);
    const char *reason = source->role == ROLE_PROGRAM && !equal(program, wanted->name)
                             ? name_program_problem(wanted->build, program)
                             : NULL;
    if (reason)
        fail(next_step, "%s cannot build a program called '%s': %s", wanted->build, program,
             reason);
    Source unnamed = {source->path, source->role, NULL};
    if (!is_on(wanted->adopted) &&
        (source->role > ROLE_TEST || !equal(program, source_program(&unnamed, wanted->name))))
        fail("List it as a shared source, or as a program of one file under that file's name. "
             "Nothing was changed.",
             "gvgen cannot carry the line for '%s' to another build system", source->path);
}

static void carry_list(Job *job, const SourceList *list, const SourceList *edited)
{
    if (list->beyond.file)
        fail_at(list->beyond,
                "Make it a plain list of paths, then update again. Nothing was changed.",
                "gvgen cannot carry this line to another build system");
    Sources sources = source_list_sources(edited);
    EACH (Source, source, sources)
        check_carried(job->wanted, source);
    Output output = {source_list_name(job->wanted->build),
                     buffer_of(source_list_render(job->renderer, sources)), .once = true};
    reconcile_new(&job->update, &output);

    /* The old list counts as edited only if it says more than which files there are. */
    Renderer old = renderer_for(job->before);
    const char *plain = source_list_render(&old, source_list_sources(list));
    bool says_more = !equal(join(sorted_lines(plain), "\n"), join(sorted_lines(list->text), "\n"));
    reconcile_retired(&job->update, source_list_name(job->before->build),
                      buffer_of(says_more ? plain : list->text), true);
}

static void update_list(Job *job)
{
    Sources added = sources_by_convention(job->added);
    if (!added.count && !job->removed.count && !job->changes_build)
        return;
    const char *build = job->before->build;
    Renderer old = job->changes_build ? renderer_for(job->before) : *job->renderer;
    SourceList list = source_list_read(build, job->update.plan.root), edited = list;
    EACH (String, path, job->removed)
        edited = source_list_parse(build, list.file, source_list_remove(&edited, *path));
    edited = source_list_parse(build, list.file, source_list_add(&edited, &old, added));
    if (job->changes_build) {
        carry_list(job, &list, &edited);
    } else if (!equal(list.text, edited.text)) {
        plan_edit(&job->update.plan, source_list_name(build), list.bytes, edited.text);
        update_tell(&job->update, "updated", source_list_name(build), "");
    }
}

_Noreturn static void refuse_move(const Job *job, const char *path)
{
    if (contains(build_files_made(job->update.plan.root, job->before->build), path))
        fail("Run 'make distclean', then update again. Nothing was changed.",
             "cannot move to %s, since the old build's '%s' is in the way", job->wanted->build,
             path);
    fail("Move it away, then update again. Nothing was changed.",
         "cannot move to %s, since your '%s' is in the way", job->wanted->build, path);
}

/* Half of one build system and half of another would be no use. */
static void check_new_build(const Job *job)
{
    EACH (Event, event, job->update.events)
        if (equal(event->verb, "blocked"))
            refuse_move(job, event->path);
    const char *root = job->update.plan.root;
    Strings present = build_files_present(root, job->wanted->build);
    Strings leftovers = build_files_made(root, job->wanted->build);
    EACH (String, path, present) {
        bool was_reconciled = map_get(&job->generated, *path) && !is_skipped(job, *path);
        if (!was_reconciled && !contains(leftovers, *path))
            refuse_move(job, *path);
    }
}

/* A folder may hold the user's files too, so only a file is called fit to delete. */
static void tell_leftovers(Job *job)
{
    Strings made = build_files_made(job->update.plan.root, job->before->build);
    EACH (String, path, made) {
        const char *top = split(*path, "/").items[0];
        if (equal(top, *path))
            update_tell(&job->update, "left", top, "the old build made it. You can delete it.");
        else
            update_tell(&job->update, "left", top,
                        "it holds files from the old build, which the new one does not use.");
    }
}

Update update_plan(const char *root, const Project *stored, const Project *wanted,
                   const Renderer *renderer)
{
    Project before = store_load_generated(root);
    Job job = {.update.plan.root = root,
               .before = &before,
               .wanted = wanted,
               .renderer = renderer,
               .outputs = render_files(renderer),
               .skipped = project_skip_patterns(wanted),
               .changes_build = !equal(before.build, wanted->build)};
    check_fixed_settings(&job);
    EACH (Output, output, job.outputs)
        map_put(&job.generated, output->path, output);
    job.update.generated = output_paths(job.outputs);
    keep_current(&job);
    write_once(&job);
    update_list(&job);
    if (job.changes_build) {
        check_new_build(&job);
        tell_leftovers(&job);
    }
    records_save(&job.update.plan, stored, wanted, !update_is_unresolved(&job.update));
    return job.update;
}
