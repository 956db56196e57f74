#include "base/disk.h"
#include "base/path.h"
#include "commands/attach.h"
#include "commands/commands.h"
#include "commands/scan_options.h"
#include "commands/start.h"
#include "init/outside.h"
#include "init/scan.h"
#include "init/summary.h"
#include "init/survey.h"
#include "model/python_package.h"
#include "model/settings.h"
#include "plan/adoption.h"
#include "plan/declarations.h"
#include "plan/team.h"
#include "write/apply.h"

/* --libs replaces what was found, but no one should have to name the C library's own parts. */
static void override_libraries(const Arguments *arguments, Project *project)
{
    const char *typed = option_value(arguments, "libs");
    Project found = *project;
    options_apply_one(arguments, project, "libs");
    Strings basic = STRINGS("m", "pthread");
    EACH (String, name, basic)
        if (typed && !is_one_of(*typed, "+-") && *project->libs && has_word(found.libs, *name))
            project_set(project, "libs", format("%s %s", project->libs, *name), COMMAND_LINE);
    if (!equal(found.libs, project->libs))
        printf("As --libs says, the libraries are: %s.\n\n",
               *project->libs ? project->libs : "none");
}

static void adopt(const Arguments *arguments, Scan *scan)
{
    Project *project = scan->project;
    project->adopted = "true";
    project->bare = "true";
    if (!option_value(arguments, "lang"))
        project->lang = "c";
    if (!option_value(arguments, "kind"))
        project->kind = "app";
    if (option_value(arguments, "libs"))
        project->libs = "";
    project_check(project);
    if (python_is_on(project))
        fail_at(COMMAND_LINE,
                "Leave it out for now. Add a kernel with 'gvgen add kernel NAME --args=...', move "
                "your own kernel's code into it, then run 'gvgen update --with=+python'.",
                PYTHON_NEEDS_KERNEL);
    Strings keys = STRINGS("rdc", "arch");
    EACH (String, key, keys)
        if (option_value(arguments, *key))
            PUSH(&scan->fixed, *key);
    scan_options_apply(arguments, scan);
    scan->undefined_advice = "Bring its source into this folder; or if a library has it, run "
                             "LDLIBS=-lNAME gvgen init.";

    scan_run(scan);
    bool can_build = !targets_are_empty(&project->targets);
    if (can_build)
        summary_print(scan);
    summary_warn(scan);
    if (!can_build)
        fail("Put that right, then run 'gvgen init' again. Nothing was written.",
             "nothing here can be built as it stands");
    summary_advise(scan);
    override_libraries(arguments, project);
}

int command_init(const Arguments *arguments)
{
    options_limit_operands(arguments, "init", 1);
    if (arguments->operands.count && !*arguments->operands.items[0])
        fail_at(COMMAND_LINE, "Name a folder, or leave it out for this one.",
                "the folder's name is empty");
    Scan scan = scan_options_start(arguments);
    Choices choices = choices_read(arguments);
    Project project = choices.project;
    const char *shown =
        start_folder(arguments->operands.count ? arguments->operands.items[0] : ".");
    const char *root = disk_resolve(shown);
    if (disk_kind(root) == KIND_MISSING)
        fail(format("Check the path, or start a project there with 'gvgen new %s'.",
                    shell_word(shown)),
             "there is no folder '%s'", shown);
    if (option_value(arguments, "attach"))
        return attach_start(arguments, shown);
    bool repository = start_wants_repository(&choices, root);
    apply_lock(root, option_value(arguments, "dry-run") != NULL);
    adoption_check(root, project.build);
    if (!*project.name)
        start_name_after_folder(&project, root);

    scan.root = root;
    scan.project = &project;
    survey_folder(&scan, option_values(arguments, "exclude"));
    if (scan.units.count) {
        adopt(arguments, &scan);
    } else {
        summary_warn(&scan);
        puts("There is no .c, .cpp or .cu file here, so this starts a new project.");
    }

    project_check(&project);
    const Layer *team = team_load(&project, root, true);
    Strings kept = adoption_keep(root, &project, team);
    Renderer renderer = declarations_read_all(&project, team, kept);
    if (kept.count)
        printf("Yours stay in place of gvgen's: %s.\n", printable(join(kept, ", ")));
    Plan plan = adoption_plan(root, &renderer, kept);
    outside_plan(&scan, &plan);
    start_finish(arguments, &renderer, team, &plan, shown, repository);
    return 0;
}
