#include "base/scratch.h"

#include <errno.h>
#include <ftw.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/path.h"
#include "base/report.h"

void scratch_folder(const char *path)
{
    if (disk_target_kind(path) == KIND_FOLDER)
        return;
    scratch_folder(path_folder(path));
    if (mkdir(path, 0777) != 0 && (errno != EEXIST || disk_target_kind(path) != KIND_FOLDER))
        fail_errno("create the folder", path);
}

void scratch_write(const char *path, Buffer contents)
{
    scratch_folder(path_folder(path));
    FILE *file = fopen(path, "wb");
    if (!file)
        fail_errno("create", path);
    bool whole = fwrite(buffer_string(&contents), 1, contents.size, file) == contents.size;
    if (fclose(file) != 0 || !whole) {
        int error = errno;
        unlink(path);
        errno = error;
        fail_errno("write", path);
    }
}

void scratch_link(const char *target, const char *path)
{
    if (symlink(target, path) != 0)
        fail_errno("create the link", path);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

void scratch_remove(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}
