#include <stdlib.h>

#include "base/disk.h"
#include "base/path.h"
#include "commands/commands.h"
#include "commands/start.h"
#include "init/scan.h"
#include "init/summary.h"
#include "init/survey.h"
#include "model/choice.h"
#include "model/source_list.h"
#include "model/valid_names.h"
#include "plan/adoption.h"
#include "plan/team.h"
#include "write/apply.h"

/* The folder exists already, so a name that cannot be used is changed and not refused. */
static void name_after_folder(Project *project, const char *root)
{
    const char *name = path_name(root), *problem = name_problem(name);
    if (!problem)
        problem = name_reserved_by(choice_ini("kind", "library"), name);
    project->name = !problem             ? name
                    : name_problem(name) ? name_suggestion(name)
                                         : format("my-%s", name);
    if (problem)
        note("the project is called %s, and not '%s': %s. --name chooses another", project->name,
             name, problem);
}

/* From the root where it was typed as a relative path, so that the two can move together. */
static Strings include_folders(const Arguments *arguments, const char *root, const char *build)
{
    Strings typed = option_values(arguments, "include"), folders = {0};
    EACH (String, each, typed) {
        const char *path = disk_target_kind(*each) == KIND_FOLDER ? *each : path_join(root, *each);
        if (!**each || disk_target_kind(path) != KIND_FOLDER)
            fail("Check the path.", "--include: there is no folder '%s'", *each);
        path = **each == '/' ? path_within(path_clean(path), root)
                             : path_relative(disk_resolve(path), root);
        const char *problem = source_list_path_problem(build, path);
        if (problem)
            fail("Rename it, or give a link to it.", "%s cannot use the include folder '%s': %s",
                 build, path, problem);
        push_unique(&folders, path);
    }
    return folders;
}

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

static unsigned parse_timeout(const char *typed)
{
    enum { USUAL = 60, LONGEST = 86400 };
    if (!typed)
        return USUAL;
    char *end;
    unsigned long seconds = strtoul(typed, &end, 10);
    if (!is_digit(*typed) || (*end && !equal(end, "s")) || seconds < 1 || seconds > LONGEST)
        fail_at(COMMAND_LINE, format("Give whole seconds, from 1 to %d.", LONGEST),
                "'%s' is not a time for --timeout", typed);
    return (unsigned)seconds;
}

static Sources adopt(const Arguments *arguments, Scan *scan)
{
    Project *project = scan->project;
    project->adopted = project->bare = "true";
    if (!option_value(arguments, "lang"))
        project->lang = "c";
    if (!option_value(arguments, "kind"))
        project->kind = "app";
    if (option_value(arguments, "libs"))
        project->libs = "";
    project_check(project);
    Strings keys = STRINGS("rdc", "arch");
    EACH (String, key, keys)
        if (option_value(arguments, *key))
            PUSH(&scan->fixed, *key);
    Strings macros = option_values(arguments, "define");
    EACH (String, macro, macros)
        project_set(project, "cppflags", format("%s -D%s", project->cppflags, *macro),
                    COMMAND_LINE);
    scan->outside = include_folders(arguments, scan->root, project->build);

    Sources sources = scan_run(scan);
    if (sources.count)
        summary_print(scan);
    size_t problems = summary_warn(scan);
    if (!sources.count)
        fail("Put that right, then run 'gvgen init' again. Nothing was written.",
             "nothing here can be built as it stands");
    if (problems)
        note("the rest can be built. Once you mend a file, add it to %s",
             source_list_name(project->build));
    override_libraries(arguments, project);
    return sources;
}

int command_init(const Arguments *arguments)
{
    options_limit_operands(arguments, "init", 1);
    if (arguments->operands.count && !*arguments->operands.items[0])
        fail_at(COMMAND_LINE, "Name a folder, or leave it out for this one.",
                "the folder's name is empty");
    unsigned patience = parse_timeout(option_value(arguments, "timeout"));
    Choices choices = choices_read(arguments);
    Project project = choices.project;
    const char *shown =
        start_folder(arguments->operands.count ? arguments->operands.items[0] : ".");
    const char *root = disk_resolve(shown);
    if (disk_kind(root) == KIND_MISSING)
        fail(format("Check the path, or start a project there with 'gvgen new %s'.",
                    shell_word(shown)),
             "there is no folder '%s'", shown);
    bool repository = start_wants_repository(&choices, root);
    apply_lock(root, option_value(arguments, "dry-run") != NULL);
    adoption_check(root, project.build);
    if (!*project.name)
        name_after_folder(&project, root);

    Scan scan = {root, &project, .patience = patience,
                 .rules = ini_embedded("generator/data/init.ini")};
    survey_folder(&scan, option_values(arguments, "exclude"));
    Sources sources = {0};
    if (scan.units.count) {
        sources = adopt(arguments, &scan);
    } else {
        summary_warn(&scan);
        puts("There is no .c, .cpp or .cu file here, so this starts a new project.");
    }

    project_check(&project);
    Renderer renderer = team_renderer(&project, root, true);
    Strings kept = adoption_keep(root, &project, &renderer);
    renderer_record(&renderer, &project);
    if (kept.count)
        printf("Yours stay in place of gvgen's: %s.\n", printable(join(kept, ", ")));
    Plan plan = adoption_plan(root, &renderer, kept, sources);
    start_finish(arguments, &project, &renderer, &plan, shown, repository);
    return 0;
}
