#include "stages/output.h"

#include <string.h>

#include "base/disk.h"
#include "base/lock.h"
#include "base/path.h"
#include "base/report.h"
#include "base/scratch.h"
#include "stages/page.h"

#define MARK ".gvgen-stages"

/* A generated Makefile's "make stages" fills build/stages too, and marks it as guard.mk says. */
static bool is_from_make(const char *folder)
{
    if (!equal(path_name(folder), "stages"))
        return false;
    if (disk_kind(path_join(folder, "obj/.made-by-make")) == KIND_FILE)
        return true;
    return strstr(disk_head(path_join(folder, "obj/settings")), "-std=") != NULL;
}

void output_claim_folder(const char *folder, Strings files)
{
    EACH (String, file, files) {
        const char *path = disk_resolve(*file);
        if (path_within(path, disk_resolve(folder)) != path)
            fail("Choose another --out, or move the file.",
                 "'%s' is in '%s', where gvgen stages replaces files", *file, folder);
    }
    scratch_folder(folder);
    Strings names = disk_list(folder);
    if (names.count && !contains(names, MARK) && !is_from_make(folder))
        fail("Choose a new or empty folder for --out.",
             "'%s' holds files that gvgen stages did not make", folder);
    if (!lock_file(path_join(folder, MARK), folder))
        note("this disk has no locks, so do not run gvgen stages twice at once in %s", folder);
}

void output_check_page(const char *path)
{
    FileKind kind = disk_kind(path);
    if (kind == KIND_MISSING)
        return;
    if (kind == KIND_FILE && (!disk_size(path) || page_is_ours(disk_head(path))))
        return;
    fail("Choose another name for --html.", "'%s' is not a page that gvgen stages made", path);
}
