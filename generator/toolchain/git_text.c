#include "toolchain/git_text.h"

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

const char *git_diff(Differences differences)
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
                        "--no-renames", "-U3", "a", "b")));
    if (outcome.status > 1)
        fail("Put git right, then run the command again.", "git diff failed: %s",
             process_messages(&outcome));
    return buffer_string(&outcome.out);
}
