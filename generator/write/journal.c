#include "write/journal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/map.h"
#include "base/path.h"
#include "base/scratch.h"
#include "model/project_path.h"
#include "write/new_file.h"

#define PENDING ".gvgen/pending"
#define JOURNAL PENDING "/journal"

static const char *const action_names[] = {"create", "replace", "delete"};

static const char *pending_file(const char *root, size_t index, const char *suffix)
{
    return format("%s/" PENDING "/%zu.%s", root, index, suffix);
}

/* It only has to notice that someone has edited the file since. */
static const char *fingerprint(const Buffer *bytes)
{
    return format("%016llx", (unsigned long long)hash_bytes(bytes->bytes, bytes->size));
}

/* A replaced file keeps its owner and mode, and a copy takes those of its original. */
static NewFile new_file_for(const char *root, const Change *change)
{
    /* A file that holds the user's edits is made to survive a power cut as well. */
    NewFile how = {.mode = change->executable ? 0777 : 0666, .durable = change->holds_edits};
    const char *model = change->action == ACTION_CREATE ? change->copy_of : change->path;
    if (!model)
        return how;
    struct stat *status = allocate(1, sizeof *status);
    if (stat(path_join(root, model), status) != 0)
        fail_errno("look at", model);
    if (change->sets_mode) {
        status->st_mode &= 0666;
        if (change->executable)
            status->st_mode |= (status->st_mode & 0444) >> 2;
    }
    how.like = status;
    return how;
}

/* A second name brings back the very file, with its links and times. Not every disk has them. */
static void keep_old(const char *root, const Change *change, const char *path, const char *old)
{
    if (link(path, old) == 0)
        return;
    Change unchanged = *change;
    unchanged.sets_mode = false;
    file_create(old, change->before, new_file_for(root, &unchanged));
}

static void stage(const Plan *plan, size_t index, Buffer *journal)
{
    const Change *change = &plan->changes.items[index];
    const char *path = project_path_locate(plan->root, change->path);
    if (change->action != ACTION_CREATE && access(path, W_OK) != 0)
        fail_errno("change", path);
    if (change->action != ACTION_DELETE)
        file_create(pending_file(plan->root, index, "new"), change->bytes,
                    new_file_for(plan->root, change));
    if (change->action == ACTION_REPLACE)
        keep_old(plan->root, change, path, pending_file(plan->root, index, "old"));

    size_t new_folders = 0;
    for (const char *up = path_folder(path); disk_kind(up) == KIND_MISSING; up = path_folder(up))
        new_folders++;
    buffer_printf(journal, "%s %s %zu %s\n", action_names[change->action],
                  fingerprint(&change->bytes), new_folders, change->path);
}

void journal_write(const Plan *plan)
{
    scratch_folder(project_path_locate(plan->root, PENDING));
    Buffer journal = {0};
    for (size_t i = 0; i < plan->changes.count; i++)
        stage(plan, i, &journal);
    const char *path = path_join(plan->root, JOURNAL);
    const char *draft = format("%s.new", path);
    file_create(draft, journal, (NewFile){.mode = 0666});
    if (rename(draft, path) != 0)
        fail_errno("create", path);
}

static void check_unchanged(const Change *change, const char *path)
{
    Buffer now = {0};
    bool exists = disk_kind(path) != KIND_MISSING;
    bool should_exist = change->action != ACTION_CREATE;
    if (exists && should_exist)
        disk_read(path, LARGEST_FILE, &now);
    if (exists != should_exist || !buffer_equal(&now, &change->before))
        fail("Run the command again.", "'%s' changed while gvgen was working", path);
}

void journal_play(const Plan *plan)
{
    for (size_t i = 0; i < plan->changes.count; i++) {
        const Change *change = &plan->changes.items[i];
        const char *path = project_path_locate(plan->root, change->path);
        check_unchanged(change, path);
        scratch_folder(path_folder(path));
        int result;
        if (change->action == ACTION_DELETE)
            result = rename(path, pending_file(plan->root, i, "old"));
        else
            result = rename(pending_file(plan->root, i, "new"), path);
        if (result != 0)
            fail_errno(action_names[change->action], path);
    }
}

static bool is_pending_name(const char *name)
{
    const char *suffix = name + strspn(name, DIGITS);
    if (suffix == name)
        return equal(name, "journal.new");
    return equal(suffix, ".new") || equal(suffix, ".old");
}

/* Anything else in the folder is not ours, and keeps the folder there too. */
static void clear_pending(const char *root)
{
    const char *folder = project_path_locate(root, PENDING);
    if (disk_kind(folder) == KIND_FOLDER) {
        Strings names = disk_list(folder);
        EACH (String, name, names)
            if (is_pending_name(*name))
                unlink(path_join(folder, *name));
    }
    rmdir(folder);
    rmdir(path_join(root, ".gvgen"));
}

static void remove_empty_folders_above(const char *root, const char *path)
{
    for (const char *up = path_folder(path); !equal(up, "."); up = path_folder(up))
        rmdir(path_join(root, up));
}

void journal_commit(const Plan *plan)
{
    if (!journal_discard(plan->root))
        fail_errno("remove", path_join(plan->root, JOURNAL));
    EACH (Change, change, plan->changes)
        if (change->action == ACTION_DELETE)
            remove_empty_folders_above(plan->root, change->path);
}

bool journal_is_pending(const char *root)
{
    return disk_kind(project_path_locate(root, JOURNAL)) != KIND_MISSING;
}

_Noreturn static void fail_damaged(size_t index)
{
    fail("Take what you need from " PENDING ", where the .old files are yours as they were. Then "
         "delete it.",
         "'" JOURNAL "' is damaged at line %zu", index + 1);
}

static JournalLine read_line(const char *root, size_t index, const char *text)
{
    Strings words = split(text, " ");
    if (words.count < 4)
        fail_damaged(index);
    JournalLine line = {.path = text + strlen(join((Strings){words.items, 3}, " ")) + 1,
                        .fingerprint = words.items[1],
                        .new_folders = strtoul(words.items[2], NULL, 10),
                        .new_file = pending_file(root, index, "new"),
                        .old_file = pending_file(root, index, "old")};
    if (project_path_problem(line.path))
        fail_damaged(index);
    for (line.action = ACTION_CREATE; line.action <= ACTION_DELETE; line.action++)
        if (equal(words.items[0], action_names[line.action]))
            return line;
    fail_damaged(index);
}

Journal journal_read(const char *root)
{
    Journal journal = {0};
    Strings lines = split_lines(disk_text(project_path_locate(root, JOURNAL)));
    for (size_t i = 0; i < lines.count; i++)
        PUSH(&journal, read_line(root, i, lines.items[i]));
    return journal;
}

bool journal_wrote(const JournalLine *line, const char *path)
{
    if (disk_kind(path) != KIND_FILE)
        return false;
    Buffer bytes;
    disk_read(path, LARGEST_FILE, &bytes);
    return equal(fingerprint(&bytes), line->fingerprint);
}

bool journal_discard(const char *root)
{
    if (unlink(project_path_locate(root, JOURNAL)) != 0 && errno != ENOENT && errno != ENOTDIR)
        return false;
    clear_pending(root);
    return true;
}
