/* An item leaves with its own files, and a kernel with its benchmark. The demo, and a part such as
 * --with=bench, are whatever the project is rendered with now and would be rendered without.
 *
 * A file is shown to be gvgen's by the checksum in its record, or failing that, by being just what
 * today's templates give. One that is not where it was written is sought in the other folders. */
#include "plan/departure.h"

#include "base/disk.h"
#include "base/endings.h"
#include "base/path.h"
#include "model/attachment.h"
#include "model/choice.h"
#include "model/store.h"
#include "plan/bindings.h"
#include "plan/declarations.h"
#include "plan/helpers.h"
#include "plan/layout.h"

typedef struct {
    const Inventory *inventory;
    const Layer *team;
    Project generated; /* the choices that the project's files were written for */
    Outputs originals; /* the files that gvgen writes once for those choices */
    Departure departure;
} Job;

Strings departure_paths(const Departure *departure)
{
    Strings paths = {0};
    EACH (Leaving, file, departure->files)
        PUSH(&paths, file->path);
    return paths;
}

static Outputs written_once(Project project, const Layer *team)
{
    declarations_read_needs(&project, team);
    Renderer renderer = renderer_for(&project, team);
    Outputs all = render_files(&renderer);
    Outputs once = {0};
    EACH (Output, output, all)
        if (output->once && store_counts_once(output->path))
            PUSH(&once, *output);
    return once;
}

static const Output *output_at(Outputs outputs, const char *path)
{
    EACH (Output, output, outputs)
        if (equal(output->path, path))
            return output;
    return NULL;
}

static Job job_for(const Inventory *inventory, const Project *stored, const Layer *team)
{
    Job job = {inventory, team, *stored, .departure.wanted = *stored};
    if (store_has_records(inventory->root)) {
        job.generated = store_load_generated(inventory->root);
        job.generated.variables = stored->variables;
    }
    job.originals = written_once(job.generated, team);
    return job;
}

static bool is_leaving(const Job *job, const char *path)
{
    return contains(departure_paths(&job->departure), path);
}

static void add_file(Job *job, const char *path)
{
    if (is_leaving(job, path))
        return;
    Leaving file = {.path = path};
    const Output *original = output_at(job->originals, path);
    if (original)
        file.checksum = added_checksum(endings_plain(original->bytes));
    EACH (Added, record, job->inventory->records)
        EACH (IniEntry, entry, record->files)
            if (equal(entry->key, path))
                file = (Leaving){path, entry->bare, .is_recorded = true};
    PUSH(&job->departure.files, file);
}

static bool is_needed_by_others(const Job *job, const Target *target, const char *path)
{
    const Targets *targets = &job->inventory->project.targets;
    if (contains(targets->library.sources, path))
        return true;
    EACH (Target, other, targets->executables) {
        bool is_same = other->kind == target->kind && equal(other->name, target->name);
        if (!is_same && contains(other->sources, path))
            return true;
    }
    return false;
}

static void add_executable(Job *job, const Target *target)
{
    PUSH(&job->departure.executables, *target);
    EACH (String, path, target->sources)
        if (!is_needed_by_others(job, target, *path))
            add_file(job, *path);
}

static void add_item(Job *job, const Item *item)
{
    if (item->target)
        add_executable(job, item->target);
    EACH (String, path, item->paths)
        if (!item->target || !contains(item->target->sources, *path))
            add_file(job, *path);
}

/* What gvgen add would write for it today. A kernel's text depends on options that only its record
 * has, and so does its benchmark's. */
static void add_originals(Job *job, const Item *item)
{
    const Project *project = &job->inventory->project;
    const char *layer = NULL;
    if (equal(item->what, "module") || equal(item->what, "program"))
        layer = format("%s/%s", item->what, project->lang);
    else if (equal(item->what, "test"))
        layer = "test";
    else if (equal(item->what, "sample") && choice_find("sample", item->name))
        layer = format("sample/%s", choice_find("sample", item->name));
    if (item->record || !layer)
        return;
    Project whole = *project;
    declarations_read_needs(&whole, job->team);
    Renderer renderer = renderer_for_item(&whole, job->team, STRINGS(layer), item->name);
    Outputs outputs = render_files(&renderer);
    EACH (Output, output, outputs)
        PUSH(&job->originals, *output);
}

/* Whether an #include leads from the file to one that is leaving, or the other way. */
static bool is_tied(const Job *job, const char *path)
{
    const Tree *tree = &job->inventory->tree;
    EACH (Leaving, file, job->departure.files)
        if (tree_includes(tree, path, file->path) || tree_includes(tree, file->path, path))
            return true;
    return false;
}

/* Where a missing file is now: anywhere if it is unedited, or else under the same name and tied to
 * the others. NULL if it is nowhere, or could be in two places. */
static const char *moved_to(const Job *job, const char *path, const char *checksum)
{
    const Inventory *inventory = job->inventory;
    if (disk_kind(path_join(inventory->root, path)) != KIND_MISSING)
        return NULL;
    Strings found = {0};
    EACH (String, other, inventory->tree.code) {
        if (!equal(path_suffix(*other), path_suffix(path)) || is_leaving(job, *other))
            continue;
        if (inventory_record_of(inventory, *other) || output_at(job->originals, *other))
            continue;
        bool is_namesake = equal(path_name(*other), path_name(path));
        if ((is_namesake && is_tied(job, *other)) ||
            added_is_unedited(buffer_of(tree_text(&inventory->tree, *other)), checksum))
            PUSH(&found, *other);
    }
    return found.count == 1 ? found.items[0] : NULL;
}

/* A file that is found can be the tie to another. */
static void follow_moves(Job *job)
{
    Departure *departure = &job->departure;
    size_t count = departure->files.count;
    bool *is_found = allocate(count + 1, sizeof *is_found);
    size_t before;
    do {
        before = departure->files.count;
        for (size_t i = 0; i < count; i++) {
            Leaving moved = departure->files.items[i];
            moved.path = is_found[i] ? NULL : moved_to(job, moved.path, moved.checksum);
            if (moved.path) {
                is_found[i] = true;
                PUSH(&departure->files, moved);
            }
        }
    } while (departure->files.count > before);
}

static bool has_executable(const Departure *departure, const Target *target)
{
    EACH (Target, other, departure->executables)
        if (other->kind == target->kind && equal(other->name, target->name))
            return true;
    return false;
}

static void add_binding(Job *job, const char *kernel)
{
    const char *root = job->inventory->root;
    if (!bindings_have_package(root, &job->departure.wanted))
        return;
    push_unique(&job->departure.unbound, kernel);
    Strings paths = bindings_paths(&job->generated, kernel);
    EACH (String, path, paths)
        if (inventory_record_of(job->inventory, *path) ||
            disk_kind(path_join(root, *path)) != KIND_MISSING)
            add_file(job, *path);
}

/* The tests, benchmarks and bindings that are nothing without those files. */
static void add_dependants(Job *job)
{
    const Targets *targets = &job->inventory->project.targets;
    Strings paths = departure_paths(&job->departure);
    EACH (Item, item, job->inventory->items) {
        if (!equal(item->what, "bench"))
            continue;
        EACH (String, path, paths)
            if (equal(path_stem(*path), item->name) && language_of(*path) == LANGUAGE_CUDA)
                add_item(job, item);
    }
    EACH (String, path, paths)
        if (language_of(*path) == LANGUAGE_CUDA && !targets_with_main(targets, *path))
            add_binding(job, path_stem(*path));
    paths = departure_paths(&job->departure);
    EACH (Target, target, targets->executables)
        if (contains(paths, target->sources.items[0]) && !has_executable(&job->departure, target))
            add_executable(job, target);
}

/* All that is written once for the project as it is, and not as it is wanted. */
static void add_difference(Job *job, const Project *after)
{
    Outputs staying = written_once(*after, job->team);
    EACH (Output, original, job->originals) {
        const Output *later = output_at(staying, original->path);
        const char *checksum = added_checksum(endings_plain(original->bytes));
        if (inventory_record_of(job->inventory, original->path))
            continue;
        if (!later)
            add_file(job, original->path);
        else if (!same_text(original->bytes, later->bytes))
            PUSH(&job->departure.rewrites, (Rewrite){original->path, checksum, *later});
    }
    follow_moves(job);
    EACH (Rewrite, rewrite, job->departure.rewrites)
        rewrite->path = text_or(moved_to(job, rewrite->path, rewrite->checksum), rewrite->path);
    add_dependants(job);
    job->departure.is_built_in = true;
    job->departure.changes_choice = true;
}

static const char *without_parts(const char *with, Strings unwanted)
{
    Strings parts = split(with, " ");
    Strings rest = {0};
    EACH (String, part, parts)
        if (!contains(unwanted, *part))
            PUSH(&rest, *part);
    return join(rest, " ");
}

Departure departure_of_demo(const Inventory *inventory, const Project *stored, const Layer *team)
{
    Job job = job_for(inventory, stored, team);
    if (is_on(job.generated.bare) || is_on(job.generated.attached))
        fail("'gvgen remove' also takes a kernel, module, program, test, bench, binding or sample.",
             "this project has no demo");
    Strings parts = split(format("%s %s", job.generated.with, stored->with), " ");
    Strings needy = {0};
    EACH (String, part, parts)
        if (ini_get(choice_ini("with", *part), "about", "needs_demo", NULL))
            PUSH(&needy, *part);
    Project after = job.generated;
    after.bare = "true";
    after.with = without_parts(after.with, needy);
    job.departure.wanted.bare = "true";
    job.departure.wanted.with = without_parts(stored->with, needy);
    add_difference(&job, &after);
    return job.departure;
}

static bool is_in_layer(const Job *job, const char *folder, const char *path)
{
    Renderer renderer = renderer_for_folders(&job->generated, NULL, STRINGS(folder));
    EACH (Layer, layer, renderer.layers)
        if (contains(layout_layer_paths(&renderer, layer), path))
            return true;
    return false;
}

/* The extra part that brought the file, or NULL. */
static const char *part_with(const Job *job, const char *path)
{
    Strings parts = split(job->generated.with, " ");
    EACH (String, part, parts)
        if (is_in_layer(job, format("with/%s", *part), path))
            return *part;
    return NULL;
}

/* The demo's main and README speak of its kernel and modules. Its tests are free to go. */
static void check_can_go(const Job *job, const Item *item)
{
    const char *path = item->paths.items[0];
    bool has_helpers = helpers_were_written(job->inventory->root, &job->generated);
    if (has_helpers && is_in_layer(job, "helpers", path))
        fail("If nothing uses it, delete it and its line in the source list yourself.",
             "%s is one of the helpers that all kernels and tests share, so it stays",
             attachment_shown(job->inventory->root, path));
    const char *part = part_with(job, path);
    if (part)
        fail(format("Remove that part with 'gvgen update --with=-%s'.", part),
             "%s came with --with=%s", path, part);
    if (item->target || is_on(job->generated.bare) || is_on(job->generated.attached))
        return;
    if (is_in_layer(job, "demo/common", path) ||
        is_in_layer(job, format("demo/%s", job->generated.lang), path))
        fail("Remove all of it with 'gvgen remove demo'. Add --dry-run to see what would go.",
             "the %s '%s' is part of the demo, whose main and tests use it", item->what,
             item->name);
}

Departure departure_of_item(const Inventory *inventory, const Project *stored, const Layer *team,
                            const Item *item)
{
    Job job = job_for(inventory, stored, team);
    const char *part = item->record ? NULL : part_with(&job, item->paths.items[0]);
    if (part && equal(part, item->what)) {
        Project after = job.generated;
        after.with = without_parts(after.with, STRINGS(part));
        job.departure.wanted.with = without_parts(stored->with, STRINGS(part));
        add_difference(&job, &after);
        return job.departure;
    }
    if (!item->record) {
        check_can_go(&job, item);
        job.departure.is_built_in = output_at(job.originals, item->paths.items[0]) != NULL;
    }
    add_originals(&job, item);
    add_item(&job, item);
    follow_moves(&job);
    if (equal(item->what, "binding"))
        add_binding(&job, item->name);
    if (!item->target)
        add_dependants(&job);
    return job.departure;
}
