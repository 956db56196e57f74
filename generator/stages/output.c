#include "stages/output.h"

#include <string.h>

#include "base/claim.h"
#include "base/disk.h"
#include "base/path.h"
#include "base/report.h"
#include "stages/page.h"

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
    claim_folder(folder, "stages", files, is_from_make(folder));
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
