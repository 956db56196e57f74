#include <string.h>

#include "base/disk.h"
#include "base/path.h"
#include "commands/choices.h"
#include "commands/commands.h"
#include "project/apply.h"
#include "project/team.h"
#include "toolchain/git.h"

static const char *destination_of(const Arguments *arguments)
{
    options_limit_operands(arguments, "new", 1);
    if (!arguments->operands.count || !*arguments->operands.items[0])
        fail_at(COMMAND_LINE, "Name one, as in 'gvgen new myproj'.", "no folder was given");
    const char *typed = arguments->operands.items[0];
    /* Cancelling ".." in the text would be wrong after a symbolic link. */
    Strings parts = split(typed, "/");
    if (contains(parts, "..") && !equal(disk_resolve(typed), disk_resolve(path_clean(typed))))
        return disk_resolve(typed);
    return path_clean(typed);
}

static void check_destination(const char *root)
{
    if (disk_kind(root) == KIND_MISSING)
        return;
    if (disk_target_kind(root) != KIND_FOLDER)
        fail("Choose another path.", "'%s' exists and is not a folder", root);
    Strings names = disk_list(root);
    if (names.count)
        fail("Choose a new or empty folder.", "'%s' is not empty: it holds '%s'%s", root,
             names.items[0], names.count > 1 ? " and more" : "");
}

static bool wants_repository(const char *vcs, const char *root)
{
    if (!vcs) {
        if (git_is_inside_repository(root))
            return false;
        if (!git_is_installed())
            note("git is not installed, so no repository is started");
        return git_is_installed();
    }
    if (equal(vcs, "git") && !git_is_installed())
        fail("Install git, or use --vcs=none.", "git is not installed");
    return equal(vcs, "git");
}

static void print_next_steps(const Project *project, const char *root, Strings steps)
{
    printf("%s %s (%s). To build and run it:\n\n", styled(stdout, GREEN, "Created"), project->name,
           project->build);
    if (!equal(root, "."))
        printf("  cd %s\n", printable(shell_word(path_argument(root))));
    EACH (String, step, steps)
        printf("  %s\n", printable(*step));
}

int command_new(const Arguments *arguments)
{
    const char *root = destination_of(arguments);
    Choices choices = choices_read(arguments);
    Project project = choices.project;
    bool repository = wants_repository(choices.vcs, root);
    check_destination(root);
    if (!*project.name) {
        bool unnamed = equal(root, ".") || equal(path_name(root), "..");
        project_set(&project, "name", path_name(unnamed ? disk_resolve(root) : root), COMMAND_LINE);
    }

    project_check(&project);
    Renderer renderer = team_renderer(&project, root, true);
    Plan plan = {.root = root};
    plan_create_all(&plan, render_files(&renderer));
    Strings steps = split_lines(render_partial(&renderer, "next-steps"));
    if (option_value(arguments, "dry-run")) {
        plan_print(&plan, root);
        if (repository)
            printf("run git init in %s\n", printable(root));
        return 0;
    }

    apply_new(&plan);
    if (repository)
        apply_git_init(&plan);
    print_next_steps(&project, root, steps);
    apply_commit();
    team_trust(&renderer, &project, root);
    return 0;
}
