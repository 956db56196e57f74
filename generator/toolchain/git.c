#include "toolchain/git.h"

#include <string.h>

#include "base/disk.h"
#include "base/path.h"
#include "base/report.h"

/* A git hook exports these, and they would point git at the hook's repository. */
Command git_command(const char *folder, Strings arguments)
{
    Command command = {STRINGS("git"), folder,
                       .environment =
                           STRINGS("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR",
                                   "GIT_OBJECT_DIRECTORY", "GIT_DIFF_OPTS")};
    push_all(&command.arguments, arguments);
    return command;
}

static Outcome git(const char *folder, Strings arguments)
{
    return process_run(git_command(folder, arguments));
}

bool git_is_installed(void)
{
    return process_find("git") != NULL;
}

bool git_is_inside_repository(const char *folder)
{
    return disk_find_above(folder, ".git") != NULL;
}

void git_init(const char *folder)
{
    Outcome outcome = git(folder, STRINGS("init", "--quiet"));
    if (outcome.status != 0)
        fail("Put git right, or use --vcs=none.", "git init failed: %s",
             trim(buffer_string(&outcome.err)));
}

void git_need(const char *purpose)
{
    static bool found;
    if (found)
        return;
    found = git_is_installed();
    if (!found)
        fail("Install git, then run the command again. Nothing was changed.",
             "gvgen needs git to %s", purpose);
}

const char *git_head(const char *folder)
{
    if (disk_kind(path_join(folder, ".git")) == KIND_MISSING)
        return "";
    Outcome outcome = git(folder, STRINGS("rev-parse", "-q", "--verify", "HEAD"));
    if (outcome.status != 0)
        return "";
    return trim(buffer_string(&outcome.out));
}

const char *git_user_name(void)
{
    Outcome outcome = git(NULL, STRINGS("config", "user.name"));
    if (outcome.status != 0)
        return "";
    return trim(buffer_string(&outcome.out));
}

/* Each line is FILE:LINE:PATTERN, a tab and the path. A pattern with ! brings a file back. */
static void read_ignored(IgnoredFiles *files, const char *line)
{
    const char *path = strstr(line, "\t./");
    const char *colon = strchr(line, ':');
    if (!path || !colon)
        return;
    colon = strchr(colon + 1, ':');
    if (!colon || colon > path || colon[1] == '!')
        return;
    PUSH(files, (Ignored){path + strlen("\t./"), substring(line, (size_t)(colon - line)),
                          substring(colon + 1, (size_t)(path - colon - 1))});
}

IgnoredFiles git_ignored(const char *folder, Strings paths)
{
    IgnoredFiles files = {0};
    if (!paths.count)
        return files;
    Strings arguments = STRINGS("-c", "core.quotePath=false", "-c", "core.fsmonitor=false",
                                "check-ignore", "--verbose", "--");
    EACH (String, path, paths)
        PUSH(&arguments, format("./%s", *path));
    Outcome outcome = git(folder, arguments);
    Strings lines = split_lines(buffer_string(&outcome.out));
    EACH (String, line, lines)
        read_ignored(&files, *line);
    return files;
}
