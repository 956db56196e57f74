#include "project/apply.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/path.h"
#include "base/scratch.h"
#include "toolchain/git.h"

static const int held_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXFSZ};
static Strings created; /* files and folders, oldest first */
static const char *created_repository;

static void undo(void)
{
    if (created_repository)
        scratch_remove(created_repository);
    while (created.count)
        remove(created.items[--created.count]);
}

static void hold_signals(int how)
{
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < COUNT(held_signals); i++)
        sigaddset(&set, held_signals[i]);
    sigprocmask(how, &set, NULL);
}

static void fail_if_interrupted(void)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < COUNT(held_signals); i++)
        if (sigismember(&pending, held_signals[i]))
            fail("Nothing was changed. Run the command again when you are ready.", "interrupted");
}

static void make_folders(const char *folder)
{
    int result = mkdir(folder, 0777);
    if (result != 0 && errno == ENOENT && !equal(folder, ".")) {
        make_folders(path_folder(folder));
        result = mkdir(folder, 0777);
    }
    if (result == 0)
        PUSH(&created, folder);
    else if (errno != EEXIST)
        fail_errno("create the folder", folder);
}

static void create_file(const char *path, const Change *change)
{
    int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
    mode_t mode = change->executable ? 0777 : 0666;
    int file = open(path, flags, mode);
    if (file < 0 && errno == ENOENT) {
        make_folders(path_folder(path));
        file = open(path, flags, mode);
    }
    if (file < 0)
        fail_errno("create", path);
    PUSH(&created, path);
    for (size_t done = 0; done < change->bytes.size;) {
        ssize_t written = write(file, change->bytes.bytes + done, change->bytes.size - done);
        if (written < 0)
            fail_errno("write", path);
        done += (size_t)written;
    }
    if (close(file) != 0)
        fail_errno("write", path);
}

void apply_begin(const Plan *plan)
{
    hold_signals(SIG_BLOCK);
    on_failure(undo);
    EACH (Change, change, plan->changes)
        create_file(path_join(plan->root, change->path), change);
    fail_if_interrupted();
}

void apply_git_init(const Plan *plan)
{
    const char *repository = path_join(plan->root, ".git");
    if (disk_kind(repository) != KIND_MISSING)
        return;
    created_repository = repository;
    git_init(plan->root);
}

void apply_commit(void)
{
    flush_stdout();
    fail_if_interrupted();
    on_failure(NULL);
    hold_signals(SIG_UNBLOCK);
}
