#include "write/new_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/report.h"

/* Only root can give a file away, but any member of a group can give it that group. A disk with no
 * owners or modes is no reason to stop. */
static void take_after(int file, const struct stat *model)
{
    mode_t mode = model->st_mode & 0777;
    bool has_group = fchown(file, model->st_uid, model->st_gid) == 0 ||
                     fchown(file, (uid_t)-1, model->st_gid) == 0;
    /* What the old group alone might do is not for another group. */
    if (!has_group)
        mode = (mode & 0707) | (mode & 07) << 3;
    fchmod(file, mode);
}

static bool fill(int file, Buffer bytes, NewFile how)
{
    for (size_t done = 0; done < bytes.size;) {
        ssize_t written = write(file, bytes.bytes + done, bytes.size - done);
        if (written < 0)
            return false;
        done += (size_t)written;
    }
    if (how.like)
        take_after(file, how.like);
    if (!how.durable)
        return true;
    return fsync(file) == 0 || errno == EINVAL;
}

void file_create(const char *path, Buffer bytes, NewFile how)
{
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, how.mode);
    if (file < 0)
        fail_errno("create", path);
    if (!fill(file, bytes, how) || close(file) != 0) {
        int error = errno;
        unlink(path);
        errno = error;
        fail_errno("write", path);
    }
}
