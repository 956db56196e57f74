#include "write/apply.h"

#include <errno.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/lock.h"
#include "base/path.h"
#include "base/scratch.h"
#include "model/project_path.h"
#include "toolchain/git.h"
#include "write/journal.h"
#include "write/new_file.h"
#include "write/undo.h"

static const int held_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXFSZ};
static Strings created; /* files and folders, oldest first */
static const char *created_repository;
static const Plan *journaled;
static Strings link_notes; /* true once the changes are committed */

static void undo(void)
{
    if (created_repository)
        scratch_remove(created_repository);
    while (created.count)
        remove(created.items[--created.count]);
    if (journaled && !undo_pending(journaled->root))
        note("some files could not be put back yet; the next gvgen command here will do that");
}

static void hold_signals(void)
{
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < COUNT(held_signals); i++)
        sigaddset(&set, held_signals[i]);
    sigprocmask(SIG_BLOCK, &set, NULL);
}

static void fail_if_interrupted(void)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < COUNT(held_signals); i++)
        if (sigismember(&pending, held_signals[i]))
            fail("Nothing was changed. Run the command again when you are ready.", "interrupted");
}

/* Some cluster disks cannot lock at all. */
static void lock_project(const char *root, bool read_only)
{
    if (lock_folder(root, "this project") || read_only)
        return;
    if (disk_kind(path_join(root, ".gvgen")) != KIND_FOLDER)
        return;
    if (!lock_file(project_path_locate(root, ".gvgen/lock"), "this project"))
        note("this disk has no locks, so do not run two gvgen commands here at once");
}

void apply_lock(const char *root, bool read_only)
{
    lock_project(root, read_only);
    bool was_killed = journal_is_pending(root);
    if (was_killed && read_only)
        fail("Run 'gvgen update' to put that right.",
             "an earlier gvgen command here did not finish");
    if (!read_only && !undo_pending(root))
        fail_errno("undo an unfinished gvgen command in", root);
    if (was_killed)
        note("an earlier gvgen command here did not finish, and its changes have been undone");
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

/* However strict the umask, the owner must be able to use what is made. */
static void begin(void)
{
    umask(umask(0) & 077);
    hold_signals();
    on_failure(undo);
}

void apply_new(const Plan *plan)
{
    begin();
    const char *made = "";
    EACH (Change, change, plan->changes) {
        const char *path = path_join(plan->root, change->path);
        const char *folder = path_folder(path);
        if (!equal(folder, made))
            make_folders(folder);
        made = folder;
        file_create(path, change->bytes, (NewFile){.mode = change->executable ? 0777 : 0666});
        PUSH(&created, path);
    }
    fail_if_interrupted();
}

/* A file is replaced by renaming another over it, so its other names do not follow. */
static void look_for_links(const char *root, const Change *change)
{
    if (change->action != ACTION_REPLACE || project_path_is_record(change->path))
        return;
    const char *located = project_path_locate(root, change->path);
    if (disk_kind(path_join(root, change->path)) == KIND_LINK)
        PUSH(&link_notes, format("%s is a symbolic link, so the change went to %s", change->path,
                                 path_within(located, root)));
    struct stat status;
    if (stat(located, &status) == 0 && status.st_nlink > 1)
        PUSH(&link_notes,
             format("%s was a hard link, and is now a file of its own. Its other names keep the "
                    "old text",
                    change->path));
}

void apply_changes(const Plan *plan)
{
    begin();
    if (!plan->changes.count)
        return;
    EACH (Change, change, plan->changes)
        look_for_links(plan->root, change);
    journaled = plan;
    journal_write(plan);
    journal_play(plan);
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
    if (journaled)
        journal_commit(journaled);
    on_failure(NULL);
    EACH (String, text, link_notes)
        note("%s", *text);
}
