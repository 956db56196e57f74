#include "toolchain/git_text.h"

#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "base/report.h"
#include "base/scratch.h"
#include "toolchain/git.h"

bool git_merge(Buffer yours, Buffer base, Buffer theirs, Buffer *merged)
{
    git_need("merge your edits");
    const char *folder = scratch_temporary();
    scratch_write(path_join(folder, "yours"), yours);
    scratch_write(path_join(folder, "base"), base);
    scratch_write(path_join(folder, "gvgen"), theirs);
    Outcome outcome =
        process_run(git_command(folder, STRINGS("merge-file", "-p", "yours", "base", "gvgen")));
    if (outcome.status > 127 || (outcome.status && !outcome.out.size))
        fail("Put git right, then run the command again.", "git merge-file failed: %s",
             process_messages(&outcome));
    *merged = outcome.out;
    return outcome.status == 0;
}

static const char *diff_with(Differences differences, const char *context)
{
    if (!differences.count)
        return "";
    git_need("show differences");
    const char *folder = path_join(scratch_temporary(), "diff");
    scratch_remove(folder);
    scratch_folder(path_join(folder, "a"));
    scratch_folder(path_join(folder, "b"));
    EACH (Difference, each, differences) {
        if (each->before)
            scratch_write(format("%s/a/%s", folder, each->path), *each->before);
        if (each->after)
            scratch_write(format("%s/b/%s", folder, each->path), *each->after);
    }
    Outcome outcome = process_run(git_command(
        folder, STRINGS("-c", "core.quotePath=false", "-c", "core.autocrlf=false", "diff",
                        "--no-index", "--no-color", "--no-ext-diff", "--no-textconv", "--no-prefix",
                        "--no-renames", context, "--inter-hunk-context=0", "a", "b")));
    if (outcome.status > 1)
        fail("Put git right, then run the command again.", "git diff failed: %s",
             process_messages(&outcome));
    return buffer_string(&outcome.out);
}

const char *git_diff(Differences differences)
{
    return diff_with(differences, "-U3");
}

/* Reads 7,2 or 7. git numbers lines from 1, and an empty range by the line before it. */
static void read_range(const char *text, size_t *start, size_t *count)
{
    char *end;
    *start = strtoul(text, &end, 10);
    *count = *end == ',' ? strtoul(end + 1, NULL, 10) : 1;
    if (*count)
        --*start;
}

Hunks git_hunks(Buffer before, Buffer after)
{
    Difference difference = {"file", &before, &after};
    Strings lines = split_lines(diff_with((Differences){&difference, 1}, "-U0"));
    Hunks hunks = {0};
    EACH (String, line, lines) {
        if (!starts_with(*line, "@@ -"))
            continue;
        Hunk hunk;
        read_range(*line + strlen("@@ -"), &hunk.start, &hunk.count);
        read_range(strchr(*line, '+') + 1, &hunk.new_start, &hunk.new_count);
        PUSH(&hunks, hunk);
    }
    return hunks;
}
