#include "plan/addition.h"

#include "base/disk.h"
#include "base/path.h"
#include "model/valid_names.h"
#include "plan/clashes.h"
#include "plan/declarations.h"
#include "plan/helpers.h"
#include "plan/layout.h"
#include "plan/list_edit.h"
#include "plan/records.h"
#include "source/identifiers.h"

typedef struct {
    const char *root;
    Project project; /* with its targets */
    const Layer *team;
    const Addition *addition;
} Job;

Strings addition_kinds(void)
{
    return STRINGS("kernel", "module", "program", "test", "sample", "source");
}

static Renderer renderer_with(const Job *job, const char *item)
{
    Renderer renderer = renderer_for_folders(&job->project, job->team, job->addition->layers);
    const char *prefix = value_get(renderer.variables, "prefix")->text;
    value_set_text(renderer.variables, "item", item);
    value_set_text(renderer.variables, "function", format("%s%s", prefix, item));
    return renderer;
}

/* The words of a key under [add], in all its layers. */
static Strings asked_for(const Renderer *renderer, const char *key)
{
    Strings words = {0};
    EACH (Layer, layer, renderer->layers)
        push_all(&words, ini_words(layer->ini, "add", key));
    return words;
}

static void refuse_if(const Addition *addition, const char *reason)
{
    if (!reason)
        return;
    const char *next_step = "Nothing was changed.";
    if (!equal(addition->what, "sample"))
        next_step = format("Choose another name, such as my_%s. %s", addition->item, next_step);
    fail(next_step, "cannot add the %s '%s': %s", addition->what, addition->item, reason);
}

static void check_symbols(const Job *job, const Renderer *renderer)
{
    Strings symbols = asked_for(renderer, "symbols");
    if (!symbols.count)
        return;
    Renderer stand_in = renderer_with(job, STAND_IN);
    Outputs sketch = render_files(&stand_in);
    Strings code = project_code(job->root, &job->project);
    EACH (String, symbol, symbols)
        refuse_if(job->addition,
                  clash_of_symbol(job->root, code, render_text(renderer, *symbol), sketch));
}

/* It must work in every build system, and in one of them it stands among the project's files. */
static const char *program_name_problem(const Job *job, const char *name)
{
    if (equal(name, "main"))
        return "main is built under the project's name";
    if (disk_kind(path_join(job->root, name)) != KIND_MISSING)
        return "the project has a file or folder of that name";
    return name_problem(name);
}

static void check_names(const Job *job, const Renderer *renderer, Outputs outputs,
                        const Targets *targets)
{
    const Addition *addition = job->addition;
    if (asked_for(renderer, "symbols").count && identifier_is_keyword(addition->item))
        refuse_if(addition, "that is a keyword of C or C++");
    EACH (Output, output, outputs)
        refuse_if(addition, clash_of_file(job->root, output->path));
    check_symbols(job, renderer);
    if (equal(addition->what, "program"))
        refuse_if(addition, program_name_problem(job, addition->item));
    EACH (Target, target, targets->executables)
        refuse_if(addition, clash_of_target(&job->project, target));
}

/* Headers of the user's in include/ could hide the system's from files that never looked there. */
static Strings include_entries(const Job *job)
{
    if (*project_convention(&job->project, "include_dir"))
        return (Strings){0};
    const char *folder = path_join(job->root, "include");
    if (disk_kind(folder) != KIND_FOLDER ||
        contains(job->project.targets.library.include_dirs, "include"))
        return STRINGS("include");
    Strings names = disk_list(folder);
    EACH (String, name, names)
        if (is_header(*name))
            return STRINGS("src:include", "tests:include");
    return STRINGS("include");
}

static void create_all(Plan *plan, Outputs outputs)
{
    EACH (Output, output, outputs)
        plan_create(plan, output->path, output->bytes, output->executable);
}

Plan addition_plan(const char *root, const Project *project, const Layer *team,
                   const Addition *addition)
{
    SourceList list = source_list_read(project->build, root);
    Job job = {root, *project, team, addition};
    job.project.targets = source_list_targets(&list, project->name);
    declarations_read_needs(&job.project, team);
    Renderer renderer = renderer_with(&job, addition->item);
    Outputs outputs = render_files(&renderer);
    Targets more = layout_targets(layout_of(&renderer), project->name, &(Map){0});
    check_names(&job, &renderer, outputs, &more);

    Outputs helpers = {0};
    if (asked_for(&renderer, "helpers").count) {
        helpers = helpers_missing(root, &job.project, team, outputs);
        more.library.include_dirs = include_entries(&job);
    }
    EACH (Output, helper, helpers)
        if (language_of(helper->path) != LANGUAGE_NONE)
            PUSH(&more.library.sources, helper->path);

    Plan plan = {.root = root};
    create_all(&plan, outputs);
    create_all(&plan, helpers);
    plan_edit(&plan, source_list_name(project->build), list.bytes,
              list_with(&list, &renderer, &more).text);
    records_add(&plan, format("%s-%s", addition->what, addition->item), addition->layers, outputs);
    if (helpers.count)
        records_add(&plan, "helpers", STRINGS("helpers"), helpers);
    return plan;
}
