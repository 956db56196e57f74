#include "project/journal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/map.h"
#include "base/path.h"
#include "base/scratch.h"
#include "project/new_file.h"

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

static void stage(const Plan *plan, size_t index, Buffer *journal)
{
    const Change *change = &plan->changes.items[index];
    const char *path = plan_locate(plan->root, change->path);
    struct stat status = {0};
    if (change->action != ACTION_CREATE && stat(path, &status) != 0)
        fail_errno("look at", path);
    if (change->action != ACTION_CREATE && access(path, W_OK) != 0)
        fail_errno("change", path);
    /* A file that holds the user's edits is made to survive a power cut as well. */
    NewFile old = {change->executable ? 0777 : 0666, status.st_mode & 0777, change->holds_edits},
            new = old;
    if (change->sets_mode)
        new.exact_mode =
            (old.exact_mode & 0666) | (change->executable ? (old.exact_mode & 0444) >> 2 : 0);
    if (change->action != ACTION_DELETE)
        file_create(pending_file(plan->root, index, "new"), change->bytes, new);
    if (change->action == ACTION_REPLACE)
        file_create(pending_file(plan->root, index, "old"), change->before, old);

    size_t new_folders = 0;
    for (const char *up = path_folder(path); disk_kind(up) == KIND_MISSING; up = path_folder(up))
        new_folders++;
    buffer_printf(journal, "%s %s %zu %s\n", action_names[change->action],
                  fingerprint(&change->bytes), new_folders, change->path);
}

void journal_write(const Plan *plan)
{
    scratch_folder(plan_locate(plan->root, PENDING));
    Buffer journal = {0};
    for (size_t i = 0; i < plan->changes.count; i++)
        stage(plan, i, &journal);
    const char *path = path_join(plan->root, JOURNAL), *draft = format("%s.new", path);
    file_create(draft, journal, (NewFile){.mode = 0666});
    if (rename(draft, path) != 0)
        fail_errno("create", path);
}

static void check_unchanged(const Change *change, const char *path)
{
    Buffer now = {0};
    bool exists = disk_kind(path) != KIND_MISSING;
    if (exists && change->action != ACTION_CREATE)
        disk_read(path, 256 * MEGABYTE, &now);
    if (exists != (change->action != ACTION_CREATE) || !buffer_equal(&now, &change->before))
        fail("Run the command again.", "'%s' changed while gvgen was working", path);
}

void journal_play(const Plan *plan)
{
    for (size_t i = 0; i < plan->changes.count; i++) {
        const Change *change = &plan->changes.items[i];
        const char *path = plan_locate(plan->root, change->path);
        check_unchanged(change, path);
        scratch_folder(path_folder(path));
        if (change->action == ACTION_DELETE ? rename(path, pending_file(plan->root, i, "old"))
                                            : rename(pending_file(plan->root, i, "new"), path))
            fail_errno(action_names[change->action], path);
    }
}

static void clear_pending(const char *root)
{
    scratch_remove(plan_locate(root, PENDING));
    rmdir(path_join(root, ".gvgen")); /* only if it is empty */
}

void journal_commit(const Plan *plan)
{
    if (unlink(path_join(plan->root, JOURNAL)) != 0)
        fail_errno("remove", path_join(plan->root, JOURNAL));
    clear_pending(plan->root);
    EACH (Change, change, plan->changes)
        for (const char *up = path_folder(change->path);
             change->action == ACTION_DELETE && !equal(up, "."); up = path_folder(up))
            rmdir(path_join(plan->root, up));
}

bool journal_is_pending(const char *root)
{
    return disk_kind(path_join(root, JOURNAL)) != KIND_MISSING;
}

static bool undo_line(const char *root, size_t index, const char *line)
{
    Strings words = split(line, " ");
    size_t prefix = words.count < 4 ? 0 : strlen(join((Strings){words.items, 3}, " ")) + 1;
    if (!prefix || plan_path_problem(line + prefix))
        fail("Check the project's files, then delete " PENDING ".",
             "'" JOURNAL "' is damaged at line %zu", index + 1);
    const char *path = plan_locate(root, line + prefix), *old = pending_file(root, index, "old");
    Buffer now;
    bool was_played = disk_kind(pending_file(root, index, "new")) == KIND_MISSING;
    bool is_as_left = was_played && disk_kind(path) == KIND_FILE &&
                      disk_read(path, 256 * MEGABYTE, &now) &&
                      equal(fingerprint(&now), words.items[1]);

    if (equal(words.items[0], action_names[ACTION_CREATE])) {
        if (is_as_left && unlink(path) != 0)
            return false;
        for (unsigned long n = strtoul(words.items[2], NULL, 10);
             n && !equal(path_folder(path), root); n--)
            rmdir(path = path_folder(path));
        return true;
    }
    if (equal(words.items[0], action_names[ACTION_DELETE]))
        is_as_left = disk_kind(path) == KIND_MISSING;
    return !is_as_left || disk_kind(old) != KIND_FILE || rename(old, path) == 0;
}

bool journal_undo(const char *root)
{
    Strings lines = split_lines(disk_text(plan_locate(root, JOURNAL)));
    bool undone = true;
    for (size_t i = lines.count; i > 0; i--)
        undone = undo_line(root, i - 1, lines.items[i - 1]) && undone;
    if (undone && (unlink(path_join(root, JOURNAL)) == 0 || errno == ENOENT))
        clear_pending(root);
    return undone;
}
