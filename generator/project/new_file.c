#include "project/new_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/report.h"

static bool fill(int file, Buffer bytes, NewFile how)
{
    for (size_t done = 0; done < bytes.size;) {
        ssize_t written = write(file, bytes.bytes + done, bytes.size - done);
        if (written < 0)
            return false;
        done += (size_t)written;
    }
    /* A disk with no modes, or no fsync, is no reason to stop. */
    if (how.exact_mode)
        fchmod(file, how.exact_mode);
    return !how.durable || fsync(file) == 0 || errno == EINVAL;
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
