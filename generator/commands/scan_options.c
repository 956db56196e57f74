#include "commands/scan_options.h"

#include "base/disk.h"
#include "base/path.h"
#include "model/settings.h"
#include "model/source_list.h"

/* From the root where it was typed as a relative path, so that the two can move together. */
static Strings include_folders(const Arguments *arguments, const char *root, const char *build)
{
    Strings typed = option_values(arguments, "include"), folders = {0};
    EACH (String, each, typed) {
        const char *path = disk_target_kind(*each) == KIND_FOLDER ? *each : path_join(root, *each);
        if (!**each || disk_target_kind(path) != KIND_FOLDER)
            fail("Check the path.", "--include: there is no folder '%s'", *each);
        if (**each == '/')
            path = path_within(path_clean(path), root);
        else
            path = path_relative(disk_resolve(path), root);
        const char *problem = source_list_path_problem(build, path);
        if (problem)
            fail("Rename it, or give a link to it.", "%s cannot use the include folder '%s': %s",
                 build, path, problem);
        push_unique(&folders, path);
    }
    return folders;
}

Scan scan_options_start(const Arguments *arguments)
{
    return (Scan){.patience = option_timeout(arguments, 1, 60),
                  .rules = ini_embedded("generator/data/init.ini")};
}

void scan_options_apply(const Arguments *arguments, Scan *scan)
{
    Project *project = scan->project;
    Strings flags = option_macro_flags(arguments);
    EACH (String, flag, flags) {
        const char *all = format("%s %s", project->cppflags, shell_word(*flag));
        project_set(project, "cppflags", all, COMMAND_LINE);
    }
    scan->outside = include_folders(arguments, scan->root, project->build);
}
