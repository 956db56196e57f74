#include <unistd.h>

#include "base/disk.h"
#include "base/path.h"
#include "commands/choices.h"
#include "commands/commands.h"
#include "project/apply.h"
#include "project/store.h"
#include "project/team.h"
#include "project/update.h"
#include "toolchain/git_text.h"

/* A pipe gets the exact bytes, so that patch can use them. */
static void print_diff(FILE *stream, const char *diff)
{
    fputs(isatty(fileno(stream)) ? printable(replace_all(diff, "\r\n", "\n")) : diff, stream);
}

static void print_events(FILE *stream, const Update *update)
{
    EACH (Event, event, update->events) {
        Style style = event->unresolved ? RED : *event->detail ? YELLOW : GREEN;
        fprintf(stream, "%s %s%s%s\n", styled(stream, style, format("%-8s", event->verb)),
                printable(event->path), *event->detail ? ": " : "", printable(event->detail));
        if (event->diff)
            print_diff(stream, event->diff);
    }
}

/* Returns whether any choice changes. */
static bool print_choices(FILE *stream, const Project *stored, const Project *wanted)
{
    bool changed = false;
    Strings keys = project_keys();
    EACH (String, key, keys) {
        const char *before = project_get(stored, *key), *after = project_get(wanted, *key);
        if (equal(before, after) || equal(*key, "commit") || equal(*key, "year"))
            continue;
        fprintf(stream, "%s: %s -> %s\n", *key, *before ? before : "none", *after ? after : "none");
        changed = true;
    }
    return changed;
}

static int show_difference(const Project *stored, const Project *wanted, const Update *update)
{
    Differences differences = {0};
    EACH (Change, change, update->plan.changes)
        if (!plan_is_record(change->path))
            PUSH(&differences,
                 (Difference){change->path,
                              change->action == ACTION_CREATE ? NULL : &change->before,
                              change->action == ACTION_DELETE ? NULL : &change->bytes});
    print_diff(stdout, git_diff(differences));
    fflush(stdout);
    print_choices(stderr, stored, wanted);
    print_events(stderr, update);
    note("%s", differences.count ? "that is what an update would do; nothing was changed"
                                 : "no file would change");
    return update_is_unresolved(update);
}

/* A new version or commit that changes no file is nothing to fail a pipeline for. */
static int check(const Project *stored, const Project *wanted, const Update *update)
{
    bool stale = print_choices(stdout, stored, wanted) || update->events.count;
    EACH (Event, event, update->events)
        printf("%-8s %s\n", event->unresolved ? event->verb : "stale", printable(event->path));
    puts(stale ? "Not up to date. 'gvgen update --dry-run' shows why." : "Up to date.");
    return stale;
}

static void note_idle_skips(const char *root, const Project *project, const Renderer *renderer)
{
    Strings typed = project_skip_paths(project);
    if (!typed.count)
        return;
    Strings paths = render_possible_paths(renderer);
    EACH (String, each, typed) {
        Strings patterns = path_patterns(*each);
        bool is_users_file = disk_kind(path_join(root, patterns.items[0])) != KIND_MISSING;
        if (!is_users_file && !path_any_matches(paths, patterns))
            note("'%s', under skip in " STORE_INI ", matches no file. %s", *each,
                 path_advice(*each, paths));
    }
}

int command_update(const Arguments *arguments)
{
    options_limit_operands(arguments, "update", 0);
    bool checking = option_value(arguments, "check"), dry_run = option_value(arguments, "dry-run");
    const char *root = store_need_root();
    apply_lock(root, checking || dry_run);
    Project stored = store_load(root), wanted = stored;
    options_apply(arguments, &wanted);
    choices_date(&wanted);
    project_check(&wanted);
    Renderer renderer = team_renderer(&wanted, root, option_value(arguments, "template") != NULL);
    note_idle_skips(root, &wanted, &renderer);
    Update update = update_plan(root, &stored, &wanted, &renderer);
    if (dry_run)
        return show_difference(&stored, &wanted, &update) || (checking && update.events.count);
    if (checking)
        return check(&stored, &wanted, &update);

    apply_changes(&update.plan);
    bool changed = print_choices(stdout, &stored, &wanted) || update.events.count;
    print_events(stdout, &update);
    bool unresolved = update_is_unresolved(&update);
    puts(unresolved ? "Not finished: settle what is marked conflict or blocked, then run 'gvgen "
                      "update' again."
         : changed  ? "Updated."
                    : "Up to date.");
    apply_commit();
    team_trust(&renderer, &wanted, root);
    return unresolved;
}
