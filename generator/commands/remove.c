#include <string.h>

#include "base/disk.h"
#include "base/path.h"
#include "commands/commands.h"
#include "commands/update_report.h"
#include "model/attachment.h"
#include "model/choice.h"
#include "model/store.h"
#include "plan/removal.h"
#include "plan/team.h"
#include "write/apply.h"
#include "write/clone_warnings.h"

enum { MOST_NAMES = 8, WIDEST_LINE = 100 };

#define USAGE                                                                                      \
    "Write 'gvgen remove kernel NAME', or the same for a module, program, test, bench, binding "   \
    "or sample; or 'gvgen remove demo'."

static const char *parse_what(const Arguments *arguments)
{
    if (!arguments->operands.count)
        fail_at(COMMAND_LINE, USAGE, "nothing to remove was given");
    const char *what = lower(arguments->operands.items[0]);
    if (equal(what, "benchmark"))
        what = "bench";
    if (equal(what, "source") || equal(what, "sources"))
        fail_at(COMMAND_LINE, "Say what it is built as, as in 'gvgen remove module src/fft.c'.",
                "cannot remove a 'source'");
    Strings kinds = removal_kinds();
    if (!contains(kinds, what))
        fail_at(COMMAND_LINE, format("%s" USAGE, did_you_mean(what, kinds)), "cannot remove a '%s'",
                what);
    size_t wanted = equal(what, "demo") ? 1 : 2;
    if (arguments->operands.count < wanted)
        fail_at(COMMAND_LINE, USAGE, "the %s needs a name", what);
    if (arguments->operands.count > wanted)
        fail_at(COMMAND_LINE, "Remove one thing at a time.", "unexpected argument '%s'",
                arguments->operands.items[wanted]);
    return what;
}

/* The ways to name an item, the most exact first. */
typedef enum { BY_PATH, BY_TARGET, BY_NAME, BY_SPELLING, BY_FILE_NAME, WAY_COUNT } Way;

static bool has_path(const Inventory *inventory, const Item *item, const char *typed)
{
    const char *from_here = path_clean(path_join(disk_resolve("."), typed));
    return contains(item->paths, path_clean(typed)) ||
           contains(item->paths, path_within(from_here, inventory->root));
}

static bool has_file_name(const Item *item, const char *typed)
{
    EACH (String, path, item->paths)
        if (equal(path_name(*path), typed))
            return true;
    return false;
}

static bool is_spelt_like(const Item *item, const char *typed)
{
    const char *name = item_name(item->what, replace_all(typed, "-", "_"));
    if (equal(item->what, "sample"))
        name = text_or(choice_find("sample", replace_all(typed, "_", "-")), name);
    return equal(replace_all(item->name, "-", "_"), replace_all(name, "-", "_"));
}

static bool is_named(const Inventory *inventory, const Item *item, const char *typed, Way way)
{
    switch (way) {
    case BY_PATH:
        return has_path(inventory, item, typed);
    case BY_TARGET:
        return item->target && equal(item->target->name, typed);
    case BY_NAME:
        return equal(item->name, typed);
    case BY_SPELLING:
        return is_spelt_like(item, typed);
    default:
        return has_file_name(item, typed);
    }
}

/* Those of that kind, or with NULL of any, that have the name in the most exact way. */
static Items items_named(const Inventory *inventory, const char *what, const char *typed)
{
    Items found = {0};
    for (Way way = 0; way < WAY_COUNT && !found.count; way++)
        EACH (Item, item, inventory->items)
            if ((!what || equal(item->what, what)) && is_named(inventory, item, typed, way))
                PUSH(&found, *item);
    return found;
}

/* NAME_cpu is a file, and people may take it for a module. */
static const Item *item_with_stem(const Inventory *inventory, const char *typed)
{
    EACH (Item, item, inventory->items)
        EACH (String, path, item->paths)
            if (equal(path_stem(*path), typed))
                return item;
    return NULL;
}

static const char *advice_for(const Inventory *inventory, const char *what, const char *typed)
{
    Items others = items_named(inventory, NULL, typed);
    const Item *other = others.count ? others.items : item_with_stem(inventory, typed);
    EACH (Item, namesake, others)
        if (equal(namesake->what, "kernel"))
            other = namesake;
    /* These have their kernel's name, and to lose the kernel is not what was meant. */
    bool is_accessory = contains(STRINGS("bench", "binding", "test"), what);
    bool is_owner = other && !other->target && is_accessory;
    if (other && !is_owner)
        return format("Did you mean 'gvgen remove %s %s'?", other->what, shell_word(other->name));
    Strings names = {0};
    EACH (Item, item, inventory->items)
        if (equal(item->what, what))
            push_unique(&names, item->name);
    if (!names.count)
        return format(
            "It has no %s at all. %s says what is built.", what,
            attachment_shown(inventory->root, source_list_name(inventory->project.build)));
    sort_strings(&names);
    return format("%sIt has: %s.", did_you_mean(item_name(what, typed), names),
                  join_some(names, MOST_NAMES));
}

static const Item *find_item(const Inventory *inventory, const char *what, const char *typed)
{
    Items found = items_named(inventory, what, typed);
    if (!found.count && equal(what, "program") && equal(typed, "main"))
        found = items_named(inventory, what, inventory->project.name);
    if (!found.count)
        fail(advice_for(inventory, what, typed), "this project has no %s '%s'", what, typed);
    if (found.count == 1)
        return found.items;
    Strings paths = {0};
    EACH (Item, item, found)
        PUSH(&paths, attachment_shown(inventory->root, item->paths.items[0]));
    fail(format("Give its path in place of the name: %s.", join(paths, " or ")),
         "'%s' could be more than one %s", typed, what);
}

/* Returns how many there are. */
static size_t print_uses(const Removal *removal, bool breaking, const char *heading)
{
    const char *root = removal->update.plan.root;
    size_t count = 0;
    EACH (Use, use, removal->uses) {
        if (use->breaks_build != breaking)
            continue;
        if (!count++)
            printf("\n%s\n", styled(stdout, BOLD, heading));
        printf("%s:%zu: %s\n", printable(attachment_shown(root, use->path)), use->line,
               printable(shorten(trim(use->text), WIDEST_LINE)));
    }
    return count;
}

/* Returns the exit code. */
static int report(const Project *stored, const Departure *departure, const Removal *removal)
{
    report_choices(stdout, stored, &departure->wanted);
    report_events(stdout, &removal->update);
    if (!removal->update.events.count)
        puts("Its files and lines were gone already.");
    print_uses(removal, false, "These lines still mention it:");
    size_t breaking =
        print_uses(removal, true, "These lines still use it. Change them before you build:");
    return breaking || update_is_unresolved(&removal->update);
}

/* The user's own code may have come to need one, so it is theirs to turn off. */
static void note_libraries(const Project *project, const Item *sample)
{
    const char *name = choice_find("sample", sample->name);
    if (!name)
        return;
    Strings libraries = ini_words(choice_ini("sample", name), "add", "libs");
    EACH (String, library, libraries)
        if (has_word(project->libs, *library))
            note("%s is still linked. If nothing else needs it: gvgen update --libs=-%s", *library,
                 *library);
}

int command_remove(const Arguments *arguments)
{
    const char *what = parse_what(arguments);
    bool dry_run = option_value(arguments, "dry-run") != NULL;
    const char *root = store_need_root();
    apply_lock(root, dry_run);
    Project stored = store_load(root);
    const Inventory *inventory = inventory_take(root, &stored);
    const Item *item = NULL;
    if (!equal(what, "demo"))
        item = find_item(inventory, what, arguments->operands.items[1]);
    const Layer *team = team_load_if_reachable(&stored, root);
    Departure departure = item ? departure_of_item(inventory, &stored, team, item)
                               : departure_of_demo(inventory, &stored, team);
    Removal removal = removal_plan(inventory, &stored, team, &departure);
    if (dry_run) {
        int status = report(&stored, &departure, &removal);
        flush_stdout();
        note("that is what it would do; nothing was changed");
        return status;
    }
    apply_changes(&removal.update.plan);
    int status = report(&stored, &departure, &removal);
    apply_commit();
    clone_warn_of_plan(&removal.update.plan);
    if (item && equal(what, "sample"))
        note_libraries(&stored, item);
    return status;
}
