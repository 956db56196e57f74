#include <string.h>

#include "base/disk.h"
#include "base/path.h"
#include "commands/add_binding.h"
#include "commands/add_kernel.h"
#include "commands/add_source.h"
#include "commands/attach.h"
#include "commands/commands.h"
#include "commands/setting_change.h"
#include "model/attachment.h"
#include "model/choice.h"
#include "model/settings.h"
#include "model/store.h"
#include "plan/addition.h"
#include "plan/bindings.h"
#include "plan/team.h"
#include "write/apply.h"
#include "write/clone_warnings.h"

enum { LONGEST_NAME = 48 };

static void check_options(const Arguments *arguments, const char *what)
{
    Strings for_kernels = STRINGS("pattern", "type");
    EACH (String, name, for_kernels)
        if (option_value(arguments, *name) && !equal(what, "kernel"))
            fail_at(COMMAND_LINE, "Leave it out.", "--%s is only for a kernel", *name);
    if (option_value(arguments, "args") && !contains(STRINGS("kernel", "bench", "binding"), what))
        fail_at(COMMAND_LINE, "Leave it out.",
                "--args is only for a kernel, its bench or its binding");
    Strings for_sources = STRINGS("include", "define", "timeout");
    EACH (String, name, for_sources)
        if (option_value(arguments, *name) && !equal(what, "source"))
            fail_at(COMMAND_LINE, "Leave it out.", "--%s is only for 'gvgen add source'", *name);
}

static const char *parse_what(const Arguments *arguments)
{
    Strings kinds = addition_kinds();
    const char *usage = "Write 'gvgen add kernel NAME', or the same for a module, program, test, "
                        "bench, binding or sample; or 'gvgen add source FILE...'.";
    if (!arguments->operands.count)
        fail_at(COMMAND_LINE, usage, "nothing to add was given");
    const char *what = lower(arguments->operands.items[0]);
    if (equal(what, "sources"))
        what = "source";
    if (equal(what, "benchmark"))
        what = "bench";
    if (!contains(kinds, what))
        fail_at(COMMAND_LINE, format("%s%s", did_you_mean(what, kinds), usage), "cannot add a '%s'",
                what);
    if (arguments->operands.count < 2)
        fail_at(COMMAND_LINE, equal(what, "sample") ? "'gvgen list' shows the samples." : usage,
                "the %s needs a name", what);
    check_options(arguments, what);
    return what;
}

static bool is_plain_name(const char *name)
{
    if (!is_letter(*name) || !equal(name, identifier(name)) || strlen(name) > LONGEST_NAME)
        return false;
    return !strstr(name, "__") && !ends_with(name, "_");
}

/* my-kernel becomes my_kernel, since it names a function too. A program keeps its dashes. */
static const char *parse_name(const char *what, const char *typed)
{
    const char *name = replace_all(typed, "-", "_");
    if (equal(what, "test") && starts_with(name, "test_"))
        name += strlen("test_");
    if (is_plain_name(name))
        return equal(what, "program") ? typed : name;
    if (language_of(typed) != LANGUAGE_NONE)
        fail_at(COMMAND_LINE,
                format("Leave out the suffix; or for a file that you wrote: gvgen add source %s",
                       shell_word(typed)),
                "'%s' cannot name a %s", typed, what);
    bool names_function = equal(what, "kernel") || equal(what, "module");
    fail_at(COMMAND_LINE,
            format("Use up to %d ASCII letters, digits and single underscores, starting with a "
                   "letter, as in scale_rows.",
                   LONGEST_NAME),
            "'%s' cannot name a %s%s", typed, what,
            names_function ? ", since it becomes a C function's name" : "");
}

static Addition parse_addition(const Arguments *arguments, const char *what)
{
    if (arguments->operands.count > 2 && equal(what, "kernel"))
        fail_at(COMMAND_LINE, "Give a signature with --args, between quotes: --args='float x[n]'.",
                "unexpected '%s'", arguments->operands.items[2]);
    options_limit_operands(arguments, "add", 2);
    const char *typed = arguments->operands.items[1];
    if (equal(what, "sample")) {
        const char *sample = choice_parse("sample", replace_all(typed, "_", "-"), COMMAND_LINE);
        return (Addition){what, sample, .layers = STRINGS(format("sample/%s", sample))};
    }
    Addition addition = {what, parse_name(what, typed), .layers = STRINGS(what)};
    if (equal(what, "kernel"))
        add_choose_kernel(arguments, &addition);
    return addition;
}

/* The build system's command for `job`, with what must come first if build/ is not ready. */
static const char *command_to(const char *job, const Project *project, const char *root)
{
    Ini build = choice_ini("build", project->build);
    const char *command = ini_get(build, "system", job, "");
    const char *sign = ini_get(build, "system", "configured", NULL);
    if (!sign || disk_target_kind(path_join(root, sign)) == KIND_FILE)
        return command;
    return format("%s && %s", ini_get(build, "system", "configure", ""), command);
}

static void print_use(const Project *project, const char *root, const Addition *addition)
{
    printf("Test it with: %s\n", printable(attach_test_command(project, root)));
    if (!addition->kernel)
        return;
    puts("Call it from your own code like this:\n");
    Strings lines = split_lines(addition_call(project, addition));
    EACH (String, line, lines)
        printf("%s%s\n", **line ? "  " : "", *line);
}

/* `first` is the first of the new files. */
static void print_next_steps(const Project *project, const char *root, const Addition *addition,
                             const char *first)
{
    first = printable(attachment_shown(root, first));
    putchar('\n');
    if (equal(addition->what, "bench")) {
        printf("From the project's root, '%s' builds build/%s_bench, if CUDA is on.\n",
               command_to("build", project, root), addition->item);
        return;
    }
    if (equal(addition->what, "sample") || equal(addition->what, "program")) {
        printf("From the project's root, '%s' builds build/%s%s.\n",
               command_to("build", project, root), addition->item,
               ends_with(first, ".cu") ? ", if CUDA is on" : "");
        return;
    }
    if (equal(addition->what, "test"))
        printf("Edit the line marked CHANGE THIS LINE in %s.\n", first);
    else if (equal(addition->what, "kernel"))
        printf("Declared in %s. Edit the lines marked CHANGE THIS LINE.\n", first);
    else
        printf("Declared in %s.\n", first);
    if (is_on(project->attached))
        print_use(project, root, addition);
    else
        printf("Test it from the project's root with: %s\n", command_to("test", project, root));
}

static Strings missing_libraries(const Project *project, const Addition *addition)
{
    Strings needed = addition_libraries(addition), missing = {0};
    EACH (String, library, needed)
        if (!has_word(project->libs, *library))
            PUSH(&missing, *library);
    return missing;
}

static int add_with_libraries(const char *root, const Project *stored, const Addition *addition,
                              bool dry_run)
{
    Project wanted = *stored;
    const char *missing = join(missing_libraries(stored, addition), " ");
    project_set(&wanted, "libs", format("%s %s", stored->libs, missing), COMMAND_LINE);
    const Layer *team = setting_change_prepare(root, &wanted);
    Update update = addition_update(root, stored, &wanted, team, addition);
    int status = setting_change_apply(stored, &wanted, &update, dry_run);
    if (!dry_run)
        print_next_steps(&wanted, root, addition, format("samples/%s.cu", addition->item));
    return status;
}

static void check_if_attached(const char *what)
{
    const char *root = store_find_root();
    if (!root || !attachment_is_at(root))
        return;
    Project project = store_load(root);
    attach_check_addition(&project, root, what);
}

int command_add(const Arguments *arguments)
{
    const char *what = parse_what(arguments);
    check_if_attached(what);
    if (equal(what, "source"))
        return add_source(arguments);
    Addition addition = parse_addition(arguments, what);
    bool dry_run = option_value(arguments, "dry-run") != NULL;
    const char *root = store_need_root();
    apply_lock(root, dry_run);
    Project project = store_load(root);
    if (equal(what, "binding"))
        return add_binding(arguments, root, &project, addition.item);
    bool has_layer_by_language = equal(what, "module") || equal(what, "program");
    if (has_layer_by_language)
        addition.layers = STRINGS(format("%s/%s", what, project.lang));
    if (equal(what, "bench"))
        add_find_kernel(arguments, root, &project, &addition);
    if (missing_libraries(&project, &addition).count)
        return add_with_libraries(root, &project, &addition, dry_run);

    const Layer *team = team_load_if_reachable(&project, root);
    Update update = {.plan = addition_plan(root, &project, team, &addition)};
    bool gets_binding = equal(what, "kernel") && bindings_have_package(root, &project);
    if (gets_binding)
        bindings_add_new(&update, &project, team, addition.item, addition.kernel);
    if (dry_run) {
        plan_print(&update.plan, ".");
        return add_binding_notes(&update);
    }
    apply_changes(&update.plan);
    plan_print(&update.plan, ".");
    print_next_steps(&project, root, &addition, update.plan.changes.items[0].path);
    if (gets_binding)
        add_binding_next_step(&project, addition.item);
    apply_commit();
    clone_warn_of_plan(&update.plan);
    if (equal(what, "kernel"))
        add_note_if_serial(addition.kernel);
    if (equal(what, "program"))
        note_if_build_is_old(root, &project);
    return add_binding_notes(&update);
}
