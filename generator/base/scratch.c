#include "base/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/path.h"
#include "base/process.h"
#include "base/report.h"

void scratch_folder(const char *path)
{
    if (disk_target_kind(path) == KIND_FOLDER)
        return;
    scratch_folder(path_folder(path));
    if (mkdir(path, 0777) == 0)
        return;
    if (errno != EEXIST || disk_target_kind(path) != KIND_FOLDER)
        fail_errno("create the folder", path);
}

void scratch_write(const char *path, Buffer contents)
{
    scratch_folder(path_folder(path));
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor < 0)
        fail_errno("create", path);
    FILE *file = fdopen(descriptor, "wb");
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

static void try_folder(const char *path)
{
    if (mkdir(path, 0700) == 0)
        return;
    if (errno == ENOENT && !equal(path, path_folder(path))) {
        try_folder(path_folder(path));
        mkdir(path, 0700);
    }
}

void scratch_append(const char *path, const char *text)
{
    try_folder(path_folder(path));
    FILE *file = fopen(path, "a");
    if (file) {
        fputs(text, file);
        fclose(file);
    }
}

static char *temporary;

static void remove_temporary(void)
{
    scratch_remove(temporary);
}

/* Walking a tree is not safe in a signal handler, so rm does it. */
static void remove_temporary_and_die(int number)
{
    process_kill_all(); /* NOLINT(bugprone-signal-handler): it calls only kill */
    pid_t child = fork();
    if (child == 0) {
        execl("/bin/rm", "rm", "-rf", "--", temporary, (char *)NULL);
        _exit(1);
    }
    waitpid(child, NULL, 0);
    signal(number, SIG_DFL);
    raise(number);
}

const char *scratch_temporary(void)
{
    if (temporary)
        return temporary;
    const char *folder = text_or(getenv("TMPDIR"), "");
    if (*folder != '/')
        folder = "/tmp";
    char *made = format("%s/gvgen-XXXXXX", folder);
    umask(umask(0) & 077);
    if (!mkdtemp(made))
        fail_errno("create a temporary folder in", folder);
    temporary = made;
    atexit(remove_temporary);
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (size_t i = 0; i < COUNT(numbers); i++)
        if (signal(numbers[i], remove_temporary_and_die) == SIG_IGN)
            signal(numbers[i], SIG_IGN);
    return temporary;
}
