/* A file that is kept current has three texts: the base, which gvgen wrote last time and keeps in
 * .gvgen/; the user's, on the disk; and the new one. If only one side differs from the base, that
 * side stands. If both do, they are merged. Either way the new text becomes the base. */
#include "plan/reconcile.h"

#include <string.h>

#include "base/disk.h"
#include "base/endings.h"
#include "base/path.h"
#include "model/attachment.h"
#include "model/project_path.h"
#include "model/store.h"
#include "plan/close_merge.h"
#include "toolchain/git_text.h"

typedef enum { ON_DISK, ABSENT, OBSTRUCTED } Presence;

void update_tell(Update *update, const char *verb, const char *path, const char *detail)
{
    PUSH(&update->events, (Event){verb, path, detail, NULL, false});
}

static void tell_unresolved(Update *update, const char *verb, const char *path, const char *detail)
{
    PUSH(&update->events, (Event){verb, path, detail, NULL, true});
}

bool update_is_unresolved(const Update *update)
{
    EACH (Event, event, update->events)
        if (event->unresolved)
            return true;
    return false;
}

/* A link, or a folder, is something of the user's that gvgen neither reads nor replaces. */
static Presence look_at(const Update *update, const char *path, Buffer *bytes)
{
    const char *root = update->plan.root;
    for (const char *up = path_folder(path); !equal(up, "."); up = path_folder(up)) {
        FileKind kind = disk_kind(path_join(root, up));
        if (kind != KIND_FOLDER && kind != KIND_MISSING)
            return OBSTRUCTED;
    }
    FileKind kind = disk_kind(path_join(root, path));
    if (kind != KIND_FILE)
        return kind == KIND_MISSING ? ABSENT : OBSTRUCTED;
    disk_read(path_join(root, path), LARGEST_FILE, bytes);
    return ON_DISK;
}

Buffer update_read(const Update *update, const char *path)
{
    Buffer bytes = {0};
    look_at(update, path, &bytes);
    return bytes;
}

const char *update_obstacle(const Update *update, const char *path)
{
    const char *link = project_path_link_in(update->plan.root, path);
    if (!link)
        return "something of yours is in the way";
    return format("%s is a symbolic link, which gvgen leaves alone",
                  equal(link, path) ? "it" : attachment_shown(update->plan.root, link));
}

bool reconcile_new(Update *update, const Output *output)
{
    Buffer yours;
    Presence presence = look_at(update, output->path, &yours);
    if (presence == ABSENT) {
        plan_create(&update->plan, output->path, output->bytes, output->executable);
        update_tell(update, "created", output->path, "");
    } else if (presence == OBSTRUCTED || !same_text(yours, output->bytes)) {
        tell_unresolved(update, "blocked", output->path,
                        format("%s. Move it and update again, or to keep it, add its path to "
                               "'skip =' under [project] in gvgen.ini.",
                               update_obstacle(update, output->path)));
        return false;
    }
    return true;
}

const char *update_keep_diff(Update *update, const char *path, Buffer before, Buffer after,
                             const char **diff)
{
    before = endings_plain(before);
    after = endings_plain(after);
    Difference difference = {path, &before, &after};
    *diff = git_diff((Differences){&difference, 1});
    const char *kept =
        project_path_unused(update->plan.root, format(".gvgen/unplaced/%s", path), ".diff");
    plan_create(&update->plan, kept, buffer_of(*diff), false);
    return attachment_shown(update->plan.root, kept);
}

static void keep_unplaced(Update *update, const Output *output, Buffer base, Presence presence)
{
    const char *diff;
    const char *kept = update_keep_diff(update, output->path, base, output->bytes, &diff);
    const char *why =
        presence == ABSENT ? "it was renamed or removed" : update_obstacle(update, output->path);
    PUSH(&update->events, (Event){"unplaced", output->path,
                                  format("%s, so this change has no place. Apply it by hand if you "
                                         "want it; %s keeps it.",
                                         why, kept),
                                  diff, false});
}

/* An empty or binary file has no line endings to keep. */
static Buffer in_style_of(Buffer model, Buffer bytes)
{
    if (!model.size || is_binary(model))
        return bytes;
    return endings_like(endings_plain(bytes), model);
}

/* What neighbouring lines of a team's file mean to one another is not for gvgen to say. */
static bool merge_text(const Output *output, Buffer base, Buffer yours, Buffer *merged)
{
    Buffer theirs = endings_plain(output->bytes);
    base = endings_plain(base);
    yours = endings_plain(yours);
    if (git_merge(yours, base, theirs, merged))
        return true;
    return !output->from_team && close_merge(yours, base, theirs, merged);
}

/* Returns the new contents. */
static Buffer merge(Update *update, const Output *output, Buffer base, Buffer yours)
{
    if (same_text(yours, output->bytes))
        return yours;
    if (same_text(yours, base)) {
        update_tell(update, "updated", output->path, "");
        return in_style_of(yours, output->bytes);
    }
    if (is_binary(yours) || is_binary(base) || is_binary(output->bytes)) {
        const char *beside = format("%s.gvgen-new", output->path);
        plan_create(&update->plan, beside, output->bytes, output->executable);
        tell_unresolved(
            update, "conflict", output->path,
            format("it is not text, so the new version is %s. Keep one of the two.", beside));
        return yours;
    }
    Buffer merged;
    if (merge_text(output, base, yours, &merged)) {
        update_tell(update, "merged", output->path, "");
    } else {
        tell_unresolved(
            update, "conflict", output->path,
            "both sides are kept between <<<<<<< and >>>>>>>. Edit it to what you want.");
    }
    return endings_like(merged, yours);
}

static bool has_markers(Buffer bytes)
{
    Buffer plain = endings_plain(bytes);
    return find_line(buffer_string(&plain), "<<<<<<< ") != NULL;
}

static bool is_still_in_conflict(Update *update, const Output *output, Buffer yours)
{
    const char *beside = format("%s.gvgen-new", output->path);
    if (has_markers(yours) && !has_markers(output->bytes))
        tell_unresolved(update, "conflict", output->path,
                        "it still holds <<<<<<< markers. Edit it to what you want.");
    else if (disk_kind(path_join(update->plan.root, beside)) != KIND_MISSING)
        tell_unresolved(update, "conflict", output->path,
                        format("%s is still there. Keep one of the two.", beside));
    else
        return false;
    return true;
}

void reconcile_current(Update *update, const Output *output)
{
    Plan *plan = &update->plan;
    const char *base_path = store_base_path(output->path);
    Stored stored = store_read(plan->root, base_path);
    Buffer base = stored.bytes, yours = {0};
    if (has_markers(base) && !has_markers(output->bytes))
        fail("Take either side of it, as with 'git checkout --ours', then update again.",
             "'%s' holds an unresolved merge conflict", base_path);
    if (!stored.exists) {
        if (reconcile_new(update, output))
            plan_create(plan, base_path, output->bytes, output->executable);
        return;
    }
    Presence presence = look_at(update, output->path, &yours);
    bool has_new_text = !same_text(base, output->bytes);
    bool has_new_mode = output->executable != disk_is_executable(path_join(plan->root, base_path));
    if ((presence == ON_DISK && is_still_in_conflict(update, output, yours)) ||
        (!has_new_text && !has_new_mode))
        return;

    Change change = {ACTION_REPLACE,
                     output->path,
                     yours,
                     yours,
                     .executable = output->executable,
                     .sets_mode = has_new_mode,
                     .holds_edits = !same_text(yours, base)};
    if (presence == ON_DISK) {
        if (has_new_text)
            change.bytes = merge(update, output, base, yours);
        else
            update_tell(update, "updated", output->path, "its run bit changed.");
        if (has_new_mode || !buffer_equal(&change.bytes, &yours))
            PUSH(&plan->changes, change);
    } else if (has_new_text) {
        keep_unplaced(update, output, base, presence);
    }
    PUSH(&plan->changes, (Change){ACTION_REPLACE, base_path, in_style_of(base, output->bytes), base,
                                  .executable = output->executable, .sets_mode = true});
}

const char *update_keep_copy(Update *update, const char *path, Buffer yours)
{
    const char *kept = project_path_unused(update->plan.root, path, OLD_SUFFIX);
    PUSH(&update->plan.changes,
         (Change){ACTION_CREATE, kept, yours, .holds_edits = true, .copy_of = path});
    return attachment_shown(update->plan.root, kept);
}

void reconcile_retired(Update *update, const char *path, Buffer generated, bool aside)
{
    Buffer yours;
    Presence presence = look_at(update, path, &yours);
    if (presence == OBSTRUCTED && disk_kind(path_join(update->plan.root, path)) != KIND_MISSING)
        update_tell(update, "kept", path,
                    format("it is no longer generated, but %s.", update_obstacle(update, path)));
    if (presence != ON_DISK)
        return;
    if (same_text(yours, generated)) {
        plan_delete(&update->plan, path, yours);
        update_tell(update, "removed", path, "");
    } else if (aside) {
        const char *kept = update_keep_copy(update, path, yours);
        plan_delete(&update->plan, path, yours);
        update_tell(update, "kept", path,
                    format("you edited it, so it is now %s. Carry your edits over by hand.", kept));
    } else {
        update_tell(update, "kept", path,
                    "it is no longer generated, but you edited it, so it stays.");
    }
}
