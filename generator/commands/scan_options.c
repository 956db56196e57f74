#include "commands/scan_options.h"

#include <stdlib.h>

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

Scan scan_options_start(const Arguments *arguments)
{
    return (Scan){.patience = parse_timeout(option_value(arguments, "timeout")),
                  .rules = ini_embedded("generator/data/init.ini")};
}

void scan_options_apply(const Arguments *arguments, Scan *scan)
{
    Project *project = scan->project;
    Strings macros = option_values(arguments, "define");
    EACH (String, macro, macros) {
        if (!is_letter(**macro) && **macro != '_')
            fail_at(COMMAND_LINE, "Write --define=NAME or --define=NAME=VALUE.",
                    "'%s' does not start with a macro's name", *macro);
        const char *flag = shell_word(format("-D%s", *macro));
        project_set(project, "cppflags", format("%s %s", project->cppflags, flag), COMMAND_LINE);
    }
    scan->outside = include_folders(arguments, scan->root, project->build);
}
