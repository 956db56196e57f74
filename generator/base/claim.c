#include "base/claim.h"

#include "base/disk.h"
#include "base/lock.h"
#include "base/path.h"
#include "base/report.h"
#include "base/scratch.h"

void claim_folder(const char *folder, const char *command, Strings files, bool is_known)
{
    EACH (String, file, files) {
        const char *path = disk_resolve(*file);
        if (path_within(path, disk_resolve(folder)) != path)
            fail("Choose another --out, or move the file.",
                 "'%s' is in '%s', where gvgen %s replaces files", *file, folder, command);
    }
    scratch_folder(folder);
    const char *mark = format(".gvgen-%s", command);
    Strings names = disk_list(folder);
    if (names.count && !contains(names, mark) && !is_known)
        fail("Choose a new or empty folder for --out.",
             "'%s' holds files that gvgen %s did not make", folder, command);
    if (!lock_file(path_join(folder, mark), folder))
        note("this disk has no locks, so do not run gvgen %s twice at once in %s", command, folder);
}
