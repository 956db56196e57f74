#include "plan/addition.h"

#include "base/disk.h"
#include "base/path.h"
#include "kernel/code_text.h"
#include "kernel/kernel_variables.h"
#include "kernel/names.h"
#include "model/catalog.h"
#include "model/valid_names.h"
#include "plan/clashes.h"
#include "plan/declarations.h"
#include "plan/helpers.h"
#include "plan/layout.h"
#include "plan/list_edit.h"
#include "plan/records.h"
#include "plan/tree.h"
#include "plan/update.h"
#include "source/identifiers.h"

typedef struct {
    const char *root;
    Project project; /* with its targets */
    const Layer *team;
    const Addition *addition;
    SourceList list;
} Job;

typedef struct {
    Outputs files;
    Outputs helpers; /* that the files need and the project lacks */
    Targets targets; /* of both */
} NewCode;

Strings addition_kinds(void)
{
    return STRINGS("kernel", "module", "program", "test", "bench", "binding", "sample", "source");
}

Strings addition_libraries(const Addition *addition)
{
    Strings libraries = {0};
    EACH (String, layer, addition->layers)
        push_all(&libraries, ini_words(layer_ini(*layer), "add", "libs"));
    return libraries;
}

static Renderer renderer_with(const Job *job, const char *item)
{
    const Addition *addition = job->addition;
    Renderer renderer = renderer_for_item(&job->project, job->team, addition->layers, item);
    if (addition->kernel)
        value_set(renderer.variables, "kernel", kernel_variables(addition->kernel));
    if (addition->kernel_header)
        value_set_text(renderer.variables, "kernel_header",
                       helpers_spelling("bench/any.cu", addition->kernel_header));
    return renderer;
}

static Renderer with_function_marked(const Renderer *renderer)
{
    Renderer marked = *renderer;
    marked.variables = value_overlay(renderer->variables, value_record());
    const char *function = value_get(marked.variables, "function")->text;
    value_set_text(marked.variables, "function", format(FUNCTION_MARK "%s", function));
    return marked;
}

static const char *settled(const Renderer *renderer, const char *code)
{
    Strings own = ini_words(renderer->layers.items[0].ini, "names", "own");
    return code_wrapped(names_settled(code, own));
}

/* A kernel's code holds the user's names, which can be of any length and can meet its own. */
static Outputs render_code(const Job *job, const Renderer *renderer)
{
    if (!job->addition->kernel)
        return render_files(renderer);
    Renderer marked = with_function_marked(renderer);
    Outputs outputs = render_files(&marked);
    EACH (Output, output, outputs)
        output->bytes = buffer_of(settled(renderer, buffer_string(&output->bytes)));
    return outputs;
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
    if (!equal(addition->what, "sample") && !equal(addition->what, "bench"))
        next_step = format("Choose another name, such as my_%s. %s", addition->item, next_step);
    fail(next_step, "cannot add the %s '%s': %s", addition->what, addition->item, reason);
}

static void check_symbols_around(const Job *job, const Renderer *renderer, Strings symbols)
{
    Strings code = tree_code_around(job->root);
    EACH (String, each, symbols) {
        const char *symbol = render_text(renderer, *each);
        const char *where = clash_around(job->root, code, symbol);
        if (where)
            refuse_if(job->addition, format("'%s' is already used at %s", symbol, where));
    }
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
    if (is_on(job->project.attached))
        check_symbols_around(job, renderer, symbols);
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
    Strings by_folder = STRINGS("src:include", "tests:include");
    if (equal(job->addition->what, "bench"))
        PUSH(&by_folder, "bench:include");
    Strings names = disk_list(folder);
    EACH (String, name, names)
        if (is_header(*name))
            return by_folder;
    return STRINGS("include");
}

static void create_all(Plan *plan, Outputs outputs)
{
    EACH (Output, output, outputs)
        plan_create(plan, output->path, output->bytes, output->executable);
}

/* A header shows pointers, and not the sizes that a benchmark needs. */
static const char *signature_to_record(const Addition *addition)
{
    if (!equal(addition->what, "kernel") || addition->kernel->pattern)
        return NULL;
    return addition->kernel->signature.text;
}

static Job job_for(const char *root, const Project *project, const Layer *team,
                   const Addition *addition)
{
    Job job = {root, *project, team, addition, source_list_read(project->build, root)};
    job.project.targets = source_list_targets(&job.list, project->name);
    declarations_read_needs(&job.project, team);
    return job;
}

static NewCode new_code(const Job *job, const Renderer *renderer)
{
    NewCode code = {.files = render_code(job, renderer)};
    code.targets = layout_targets(layout_of(renderer), job->project.name, &(Map){0});
    check_names(job, renderer, code.files, &code.targets);
    if (asked_for(renderer, "helpers").count) {
        code.helpers = helpers_missing(job->root, &job->project, job->team, code.files);
        code.targets.library.include_dirs = include_entries(job);
    }
    EACH (Output, helper, code.helpers)
        if (language_of(helper->path) != LANGUAGE_NONE)
            PUSH(&code.targets.library.sources, helper->path);
    return code;
}

static void plan_records(Plan *plan, const Addition *addition, const NewCode *code)
{
    records_add(plan, format("%s-%s", addition->what, addition->item), addition->layers,
                signature_to_record(addition), code->files);
    if (code->helpers.count)
        records_add(plan, "helpers", STRINGS("helpers"), NULL, code->helpers);
}

Plan addition_plan(const char *root, const Project *project, const Layer *team,
                   const Addition *addition)
{
    Job job = job_for(root, project, team, addition);
    Renderer renderer = renderer_with(&job, addition->item);
    NewCode code = new_code(&job, &renderer);
    Plan plan = {.root = root};
    create_all(&plan, code.files);
    create_all(&plan, code.helpers);
    plan_edit(&plan, source_list_name(project->build), job.list.bytes,
              list_with(&job.list, &renderer, &code.targets).text);
    plan_records(&plan, addition, &code);
    return plan;
}

const char *addition_call(const Project *project, const Addition *addition)
{
    Job job = {.project = *project, .addition = addition};
    Renderer renderer = renderer_with(&job, addition->item);
    Renderer marked = with_function_marked(&renderer);
    return settled(&renderer, render_partial(&marked, "attach-call"));
}

Update addition_update(const char *root, const Project *stored, const Project *wanted,
                       const Layer *team, const Addition *addition)
{
    Job job = job_for(root, wanted, team, addition);
    Renderer renderer = renderer_with(&job, addition->item);
    NewCode code = new_code(&job, &renderer);
    Project grown = *wanted;
    grown.targets = code.targets;
    Update update = update_plan(root, stored, &grown, team);
    EACH (Output, output, code.files)
        reconcile_new(&update, output);
    plan_records(&update.plan, addition, &code);
    return update;
}
