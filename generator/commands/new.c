#include "base/disk.h"
#include "base/path.h"
#include "commands/ask.h"
#include "commands/commands.h"
#include "commands/start.h"
#include "model/settings.h"
#include "plan/bindings.h"
#include "plan/declarations.h"
#include "plan/records.h"
#include "plan/team.h"

static void check_empty(const char *root)
{
    Strings names = disk_kind(root) == KIND_MISSING ? (Strings){0} : disk_list(root);
    if (names.count)
        fail("Choose a new or empty folder, or give this one a build with 'gvgen init'.",
             "'%s' is not empty: it holds '%s'%s", root, names.items[0],
             names.count > 1 ? " and more" : "");
}

int command_new(const Arguments *arguments)
{
    Arguments answers;
    if (!arguments->operands.count && ask_is_possible()) {
        answers = ask_for_project(arguments);
        arguments = &answers;
    }
    options_limit_operands(arguments, "new", 1);
    if (!arguments->operands.count || !*arguments->operands.items[0])
        fail_at(COMMAND_LINE, "Name one, as in 'gvgen new myproj'.", "no folder was given");
    Choices choices = choices_read(arguments);
    Project project = choices.project;
    const char *root = start_folder(arguments->operands.items[0]);
    bool repository = start_wants_repository(&choices, root);
    check_empty(root);
    if (!*project.name) {
        bool unnamed = equal(root, ".") || equal(path_name(root), "..");
        project_set(&project, "name", path_name(unnamed ? disk_resolve(root) : root), COMMAND_LINE);
    }

    project_check(&project);
    const Layer *team = team_load(&project, root, true);
    Renderer renderer = declarations_read_all(&project, team, (Strings){0});
    Plan plan = {.root = root};
    records_create_all(&plan, render_files(&renderer));
    bindings_add_demo(&plan, &project, team);
    start_finish(arguments, &renderer, team, &plan, root, repository);
    return 0;
}
