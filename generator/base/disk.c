#include "base/disk.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/path.h"
#include "base/report.h"

static FileKind kind_from(int result, const struct stat *status, const char *path)
{
    if (result != 0 && errno != ENOENT && errno != ENOTDIR && errno != ELOOP)
        fail_errno("look at", path);
    if (result != 0)
        return KIND_MISSING;
    if (S_ISREG(status->st_mode))
        return KIND_FILE;
    if (S_ISDIR(status->st_mode))
        return KIND_FOLDER;
    return S_ISLNK(status->st_mode) ? KIND_LINK : KIND_OTHER;
}

FileKind disk_kind(const char *path)
{
    struct stat status;
    return kind_from(lstat(path, &status), &status, path);
}

FileKind disk_target_kind(const char *path)
{
    struct stat status;
    return kind_from(stat(path, &status), &status, path);
}

Strings disk_list(const char *folder)
{
    DIR *stream = opendir(folder);
    if (!stream)
        fail_errno("read the folder", folder);
    Strings names = {0};
    for (struct dirent *entry; (entry = readdir(stream));)
        if (!equal(entry->d_name, ".") && !equal(entry->d_name, ".."))
            PUSH(&names, format("%s", entry->d_name));
    closedir(stream);
    sort_strings(&names);
    return names;
}

const char *disk_resolve(const char *path)
{
    char resolved[PATH_MAX];
    if (realpath(path, resolved))
        return format("%s", resolved);
    if (errno != ENOENT || equal(path, "."))
        fail_errno("find", path);
    return path_clean(path_join(disk_resolve(path_folder(path)), path_name(path)));
}

const char *disk_find_above(const char *folder, const char *name)
{
    struct stat status;
    for (folder = disk_resolve(folder);; folder = path_folder(folder)) {
        if (lstat(path_join(folder, name), &status) == 0)
            return folder;
        if (equal(folder, "/"))
            return NULL;
    }
}
