/* Starting git takes as long as all the rest of gvgen new, so plain settings are read here, and git
 * is asked only where they are not plain. */
#include "toolchain/git_user.h"

#include <stdlib.h>
#include <string.h>

#include "base/disk.h"
#include "base/path.h"
#include "toolchain/git.h"

/* Returns false at an include, a quote or the like. */
static bool read_plainly(const char *file, const char **name)
{
    if (!disk_is_readable(file))
        return true;
    if (disk_target_kind(file) != KIND_FILE)
        return false;
    Strings lines = split_lines(disk_text(file));
    bool in_user = false;
    EACH (String, each, lines) {
        const char *line = trim(*each), *equals = strchr(line, '=');
        if (ends_with(line, "\\") || starts_with(lower(line), "[include") ||
            (*line == '[' && !ends_with(line, "]")))
            return false;
        in_user = *line == '[' ? equal_ignoring_case(line, "[user]") : in_user;
        if (!in_user || !equals ||
            !equal_ignoring_case(trim(substring(line, (size_t)(equals - line))), "name"))
            continue;
        if (strpbrk(equals, "\"\\#;"))
            return false;
        *name = trim(equals + 1);
    }
    return true;
}

const char *git_user_name(void)
{
    const char *name = "", *home = getenv("HOME"), *repository = disk_find_above(".", ".git");
    const char *ours = disk_user_folder("XDG_CONFIG_HOME", ".config");
    bool is_plain =
        home && ours && (!repository || disk_kind(path_join(repository, ".git")) == KIND_FOLDER);
    Strings overrides = STRINGS("GIT_CONFIG", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM",
                                "GIT_CONFIG_COUNT", "GIT_CONFIG_PARAMETERS");
    EACH (String, variable, overrides)
        is_plain = is_plain && !getenv(*variable);
    if (is_plain && (getenv("GIT_CONFIG_NOSYSTEM") || read_plainly("/etc/gitconfig", &name)) &&
        read_plainly(path_join(path_folder(ours), "git/config"), &name) &&
        read_plainly(path_join(home, ".gitconfig"), &name) &&
        (!repository || read_plainly(path_join(repository, ".git/config"), &name)))
        return name;
    Outcome outcome = process_run(git_command(NULL, STRINGS("config", "user.name")));
    return outcome.status == 0 ? trim(buffer_string(&outcome.out)) : "";
}
