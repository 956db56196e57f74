/* Days can pass between a kill and the next run, and the user may have edited, restored or removed
 * any file in between. So only a file that is still as the run left it is put back. Where it is
 * not, the old text would go with the journal, and is first moved to PATH.gvgen-old. */
#include "write/undo.h"

#include <string.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/path.h"
#include "base/scratch.h"
#include "model/project_path.h"
#include "write/journal.h"

static bool are_twins(const char *a, const char *b)
{
    if (disk_kind(a) != KIND_FILE || disk_kind(b) != KIND_FILE)
        return false;
    if (disk_size(a) != disk_size(b))
        return false;
    Buffer first, second;
    disk_read(a, LARGEST_FILE, &first);
    disk_read(b, LARGEST_FILE, &second);
    return buffer_equal(&first, &second);
}

static bool was_played(const JournalLine *line)
{
    return disk_kind(line->new_file) == KIND_MISSING;
}

/* PATH.gvgen-old, or PATH.2.gvgen-old, is needed unless PATH has the same text. */
static bool is_last_copy(const char *path)
{
    if (!ends_with(path, OLD_SUFFIX))
        return false;
    const char *original = substring(path, strlen(path) - strlen(OLD_SUFFIX));
    const char *unnumbered = substring(original, (size_t)(path_suffix(original) - original));
    return !are_twins(path, original) && !are_twins(path, unnumbered);
}

static bool undo_creation(const char *root, const JournalLine *line, const char *path)
{
    bool is_ours = was_played(line) && journal_wrote(line, path) && !is_last_copy(path);
    if (is_ours && unlink(path) != 0)
        return false;
    const char *folder = path_folder(path);
    for (size_t n = 0; n < line->new_folders && !equal(folder, root); n++) {
        rmdir(folder);
        folder = path_folder(folder);
    }
    return true;
}

static bool move_old(const JournalLine *line, const char *path)
{
    scratch_folder(path_folder(path));
    return rename(line->old_file, path) == 0;
}

static bool has_old_text(const JournalLine *line)
{
    return was_played(line) && disk_kind(line->old_file) == KIND_FILE;
}

static bool is_as_left(const JournalLine *line, const char *path)
{
    if (line->action == ACTION_DELETE)
        return disk_kind(path) == KIND_MISSING;
    return journal_wrote(line, path);
}

static bool put_back(const char *root, const JournalLine *line)
{
    const char *path = project_path_locate(root, line->path);
    if (line->action == ACTION_CREATE)
        return undo_creation(root, line, path);
    if (!is_as_left(line, path) || !has_old_text(line))
        return true;
    return move_old(line, path);
}

static bool rescue(const char *root, const JournalLine *line)
{
    if (!has_old_text(line) || project_path_is_record(line->path))
        return true;
    const char *path = project_path_locate(root, line->path);
    if (are_twins(line->old_file, path))
        return true;
    const char *kept = format("%s" OLD_SUFFIX, line->path);
    if (!are_twins(line->old_file, path_join(root, kept))) {
        kept = project_path_unused(root, line->path, OLD_SUFFIX);
        if (!move_old(line, project_path_locate(root, kept)))
            return false;
    }
    note("%s has changed since gvgen was stopped. What it held before is in %s", line->path, kept);
    return true;
}

bool undo_pending(const char *root)
{
    Journal journal = journal_read(root);
    bool undone = true;
    for (size_t i = journal.count; i > 0; i--)
        if (!put_back(root, &journal.items[i - 1]))
            undone = false;
    if (!undone)
        return false;
    EACH (JournalLine, line, journal)
        if (!rescue(root, line))
            return false;
    return journal_discard(root);
}
