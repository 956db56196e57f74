#include <string.h>

#include "base/disk.h"
#include "base/path.h"
#include "commands/commands.h"
#include "model/choice.h"
#include "model/store.h"
#include "plan/addition.h"
#include "write/apply.h"
#include "write/clone_warnings.h"

enum { LONGEST_NAME = 48 };

static const char *parse_what(const Arguments *arguments)
{
    Strings kinds = addition_kinds();
    const char *usage =
        "Write 'gvgen add kernel NAME', 'gvgen add module NAME' or 'gvgen add sample NAME'.";
    if (!arguments->operands.count)
        fail_at(COMMAND_LINE, usage, "nothing to add was given");
    const char *what = lower(arguments->operands.items[0]);
    if (!contains(kinds, what))
        fail_at(COMMAND_LINE, format("%s%s", did_you_mean(what, kinds), usage), "cannot add a '%s'",
                what);
    if (arguments->operands.count < 2)
        fail_at(COMMAND_LINE, equal(what, "sample") ? "'gvgen list' shows the samples." : usage,
                "the %s needs a name", what);
    options_limit_operands(arguments, "add", 2);
    if (option_value(arguments, "pattern") && !equal(what, "kernel"))
        fail_at(COMMAND_LINE, "Leave it out.", "--pattern is only for a kernel");
    return what;
}

/* my-kernel becomes my_kernel, since it names a function too. */
static const char *parse_name(const char *what, const char *typed)
{
    const char *name = replace_all(typed, "-", "_");
    if (!is_letter(*name) || !equal(name, identifier(name)) || strlen(name) > LONGEST_NAME ||
        strstr(name, "__") || ends_with(name, "_"))
        fail_at(COMMAND_LINE,
                format("Use up to %d ASCII letters, digits and single underscores, starting with a "
                       "letter, as in scale_rows.",
                       LONGEST_NAME),
                "'%s' cannot name a %s, since it becomes a C function's name", typed, what);
    return name;
}

static Addition parse_addition(const Arguments *arguments)
{
    Addition addition = {.what = parse_what(arguments)};
    const char *typed = arguments->operands.items[1], *pattern = option_value(arguments, "pattern");
    if (equal(addition.what, "sample")) {
        addition.item = choice_parse("sample", replace_all(typed, "_", "-"), COMMAND_LINE);
        addition.layers = STRINGS(format("sample/%s", addition.item));
        return addition;
    }
    addition.item = parse_name(addition.what, typed);
    if (equal(addition.what, "kernel"))
        addition.layers = STRINGS(
            "kernel",
            format("pattern/%s", choice_parse("pattern", pattern ? pattern : "map", COMMAND_LINE)));
    return addition;
}

static void print_next_steps(const Project *project, const Addition *addition, const Plan *plan)
{
    const char *first = plan->changes.items[0].path;
    Ini build = choice_ini("build", project->build);
    putchar('\n');
    if (equal(addition->what, "sample"))
        printf("From the project's root, '%s' builds build/%s%s.\n",
               ini_get(build, "build", "build", ""), addition->item,
               ends_with(first, ".cu") ? ", if CUDA is on" : "");
    else
        printf("Declared in %s.%s\nTest it from the project's root with: %s\n", first,
               equal(addition->what, "kernel") ? " Edit the lines marked CHANGE THIS LINE." : "",
               ini_get(build, "build", "test", ""));
}

int command_add(const Arguments *arguments)
{
    Addition addition = parse_addition(arguments);
    bool dry_run = option_value(arguments, "dry-run") != NULL;
    const char *root = store_need_root();
    apply_lock(root, dry_run);
    Project project = store_load(root);
    if (equal(addition.what, "module"))
        addition.layers = STRINGS(format("module/%s", project.lang));

    Plan plan = addition_plan(root, &project, &addition);
    if (!dry_run)
        apply_changes(&plan);
    plan_print(&plan, ".");
    if (!dry_run) {
        print_next_steps(&project, &addition, &plan);
        apply_commit();
        clone_warn_of_plan(&plan);
    }
    return 0;
}
