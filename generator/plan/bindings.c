#include "plan/bindings.h"

#include "base/disk.h"
#include "base/path.h"
#include "kernel/python_function.h"
#include "kernel/python_test.h"
#include "model/catalog.h"
#include "model/python_package.h"
#include "model/store.h"
#include "plan/added.h"
#include "plan/binding_lines.h"
#include "plan/clashes.h"
#include "plan/helpers.h"
#include "plan/layout.h"
#include "plan/records.h"
#include "plan/variables.h"

#define DEMO_KERNEL "vector_add"

/* `header` is NULL where it is in the usual place. */
static Renderer renderer_of(const Project *project, const Layer *team, const char *kernel,
                            const char *header)
{
    Renderer renderer = renderer_for_item(project, team, STRINGS("binding"), kernel);
    header = text_or(header, format("include/%s/%s.cuh", project->name, kernel));
    value_set_text(renderer.variables, "kernel_header", helpers_spelling("python/any", header));
    value_set_text(renderer.variables, "python_function", python_function(kernel));
    return renderer;
}

bool bindings_have_package(const char *root, const Project *project)
{
    if (!python_is_on(project))
        return false;
    if (!store_has_records(root))
        return true;
    Project generated = store_load_generated(root);
    return python_is_on(&generated);
}

Strings bindings_paths(const Project *project, const char *kernel)
{
    Renderer renderer = renderer_of(project, NULL, kernel, NULL);
    return layout_layer_paths(&renderer, &renderer.layers.items[0]);
}

static const char *name_clash(const Project *project, const char *kernel)
{
    const char *function = format("%s%s", value_get(variables_of(project), "prefix")->text, kernel);
    if (path_matches(function, ini_words(layer_ini("binding"), "names", "refused")))
        return format("the Python package's C++ headers have the name '%s' already", function);
    return NULL;
}

const char *bindings_clash(const char *root, const Project *project, const char *kernel)
{
    Strings paths = bindings_paths(project, kernel);
    EACH (String, path, paths) {
        const char *clash = clash_of_file(root, *path);
        if (clash)
            return clash;
    }
    return name_clash(project, kernel);
}

static void add(Update *update, const Project *project, const Layer *team, const FoundKernel *found,
                bool is_new, Strings skipped)
{
    const Kernel *kernel = &found->kernel;
    PythonSignature python = python_signature(&kernel->signature, python_taken_parameters());
    Value *binding = value_record();
    python_describe_function(binding, python_function(found->name), kernel, &python);
    python_describe_test(binding, kernel, &python);
    Renderer renderer = renderer_of(project, team, found->name, found->header);
    value_set(renderer.variables, "binding", binding);
    value_set_flag(renderer.variables, "is_new", is_new);

    Outputs outputs = render_files(&renderer), written = {0};
    EACH (Output, output, outputs) {
        if (path_matches(output->path, skipped))
            continue;
        if (disk_kind(path_join(update->plan.root, output->path)) == KIND_FILE)
            update_tell(update, "kept", output->path, "you have a file of that name already.");
        else if (reconcile_new(update, output))
            PUSH(&written, *output);
    }
    binding_lines_add(update, &renderer);
    records_add(&update->plan, format("binding-%s", found->name), STRINGS("binding"), NULL,
                written.count ? written : outputs);
}

void bindings_add_new(Update *update, const Project *project, const Layer *team, const char *name,
                      const Kernel *kernel)
{
    const char *clash = bindings_clash(update->plan.root, project, name);
    if (clash)
        fail(format("Choose another name, such as my_%s. Nothing was changed.", name),
             "cannot add the kernel '%s': %s", name, clash);
    add(update, project, team, &(FoundKernel){name, .kernel = *kernel}, true, (Strings){0});
}

void bindings_add_found(Update *update, const Project *project, const Layer *team,
                        const FoundKernel *found)
{
    add(update, project, team, found, false, (Strings){0});
}

void bindings_add_demo(Plan *plan, const Project *project, const Layer *team)
{
    if (!python_is_on(project) || is_on(project->bare))
        return;
    Update update = {.plan = {disk_resolve(plan->root), .changes = plan->changes}};
    Kernel kernel;
    kernel_from_demo(DEMO_KERNEL, &kernel);
    bindings_add_new(&update, project, team, DEMO_KERNEL, &kernel);
    plan->changes = update.plan.changes;
}

void bindings_unlist(Update *update, const Project *project, const char *kernel, Strings leaving)
{
    const char *header = NULL;
    EACH (String, path, leaving)
        if (is_header(*path) && equal(path_stem(*path), kernel))
            header = *path;
    Renderer renderer = renderer_of(project, NULL, kernel, header);
    binding_lines_remove(update, &renderer);
}

static AddedList binding_records(const char *root)
{
    AddedList all = added_read_all(root), records = {0};
    EACH (Added, record, all)
        if (equal(record->what, "binding"))
            PUSH(&records, *record);
    return records;
}

Buffer bindings_unedited(const char *root, const Project *project, const Output *output)
{
    if (!starts_with(output->path, "python/"))
        return output->bytes;
    const char *text = buffer_string(&output->bytes);
    AddedList records = binding_records(root);
    EACH (Added, record, records) {
        Renderer renderer = renderer_of(project, NULL, record->name, NULL);
        text = binding_lines_added(&renderer, output->path, text);
    }
    return buffer_of(text);
}

static void retire_all(Update *update, Strings skipped)
{
    AddedList records = binding_records(update->plan.root);
    EACH (Added, record, records) {
        EACH (IniEntry, file, record->files) {
            if (path_matches(file->key, skipped))
                continue;
            Buffer yours = update_read(update, file->key);
            Buffer generated = added_is_unedited(yours, file->bare) ? yours : (Buffer){0};
            reconcile_retired(update, file->key, generated, false);
        }
        plan_delete(&update->plan, record->path, record->bytes);
    }
}

/* The package's headers include the helpers, which may have been renamed. */
static void fit_to_helpers(Update *update, const Project *project, const Layer *team)
{
    const char *root = update->plan.root;
    if (!helpers_were_written(root, project))
        fail("Add one first, with 'gvgen add kernel NAME --args=...', and move your own kernel's "
             "code into it. Nothing was changed.",
             PYTHON_NEEDS_KERNEL);
    Outputs headers = {0};
    EACH (Change, change, update->plan.changes)
        if (starts_with(change->path, "python/") && is_header(change->path))
            PUSH(&headers, (Output){change->path, .bytes = change->bytes});
    helpers_missing(root, project, team, headers);
    EACH (Output, header, headers)
        plan_find(&update->plan, header->path)->bytes = header->bytes;
}

/* NULL if it can have a binding. */
static const char *why_unbound(const Project *project, const FoundKernel *found)
{
    if (found->lacks)
        return format("it declares no %s, which Python needs too. Write that, then run 'gvgen add "
                      "binding %s'.",
                      found->lacks, found->name);
    if (!found->is_known)
        return format("the sizes of %s's arrays are not known. Give them, as in: gvgen add binding "
                      "%s --args='" KERNEL_EXAMPLE "'",
                      found->name, found->name);
    const char *clash = name_clash(project, found->name);
    return clash ? format("%s. Rename the kernel.", clash) : NULL;
}

/* Kernels are bound only once, so a later update could not make up for it. */
static void check_not_blocked(const Update *update)
{
    EACH (Event, event, update->events)
        if (equal(event->verb, "blocked") && starts_with(event->path, "python/"))
            fail("Move it, and update again. Nothing was changed.", "cannot write '%s': %s",
                 event->path, update_obstacle(update, event->path));
}

static void add_all(Update *update, const Project *before, const Project *wanted, const Layer *team,
                    Strings removed)
{
    fit_to_helpers(update, wanted, team);
    FoundKernels kernels = kernel_search_all(update->plan.root, before);
    EACH (FoundKernel, found, kernels) {
        if (contains(removed, found->header))
            continue;
        const char *why = why_unbound(wanted, found);
        if (why)
            update_tell(update, "unbound", found->header, why);
        else
            add(update, wanted, team, found, false, project_skip_patterns(wanted));
    }
    check_not_blocked(update);
}

void bindings_follow(Update *update, const Project *before, const Project *wanted,
                     const Layer *team, Strings removed)
{
    if (python_is_on(wanted) && !python_is_on(before))
        add_all(update, before, wanted, team, removed);
    if (python_is_on(before) && !python_is_on(wanted))
        retire_all(update, project_skip_patterns(wanted));
}
