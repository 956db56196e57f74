#include "base/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>

#include "base/report.h"

static bool take(int file, const char *place)
{
    if (flock(file, LOCK_EX | LOCK_NB) == 0)
        return true;
    if (errno != EWOULDBLOCK)
        return false;
    note("waiting for another gvgen in %s", place);
    return flock(file, LOCK_EX) == 0;
}

bool lock_folder(const char *folder, const char *place)
{
    int file = open(folder, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        fail_errno("read the folder", folder);
    return take(file, place);
}

bool lock_file(const char *path, const char *place)
{
    int file = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (file < 0)
        fail_errno("create", path);
    return take(file, place);
}
