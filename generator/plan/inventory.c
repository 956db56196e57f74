/* What gvgen add wrote is known by its records. All else is read from the source list. A program or
 * test is a target there. A kernel is a shared CUDA source, and a module any other shared source,
 * each with the files that are named after it as gvgen add would name them. */
#include "plan/inventory.h"

#include <string.h>

#include "base/path.h"

const char *item_name(const char *what, const char *target_name)
{
    if (equal(what, "test") && starts_with(target_name, "test_"))
        return target_name + strlen("test_");
    if (equal(what, "bench") && ends_with(target_name, "_bench"))
        return substring(target_name, strlen(target_name) - strlen("_bench"));
    return target_name;
}

const Added *inventory_record_of(const Inventory *inventory, const char *path)
{
    EACH (Added, record, inventory->records)
        EACH (IniEntry, file, record->files)
            if (equal(file->key, path))
                return record;
    return NULL;
}

/* Its file may have been moved since, but is then still built under the same name. */
static const Target *target_of(const Targets *targets, const char *what, const char *path)
{
    const Target *same_file = targets_with_main(targets, path);
    if (same_file)
        return same_file;
    TargetKind kind = equal(what, "test") ? TARGET_TEST : TARGET_PROGRAM;
    EACH (Target, target, targets->executables)
        if (target->kind == kind && equal(target->name, path_stem(path)))
            return target;
    return NULL;
}

static Item recorded_item(const Inventory *inventory, const Added *record)
{
    Item item = {record->what, record->name, .record = record};
    EACH (IniEntry, file, record->files)
        PUSH(&item.paths, file->key);
    bool has_no_main = contains(STRINGS("kernel", "module", "binding"), item.what);
    if (has_no_main)
        return item;
    item.target = target_of(&inventory->project.targets, item.what, record->files.items[0].key);
    if (item.target)
        EACH (String, path, item.target->sources)
            push_unique(&item.paths, *path);
    return item;
}

static const char *kind_of(const Target *target)
{
    const char *path = target->sources.items[0];
    if (target->kind == TARGET_TEST)
        return "test";
    if (starts_with(path, "samples/"))
        return "sample";
    if (starts_with(path, "bench/"))
        return "bench";
    return "program";
}

static void add_executables(Inventory *inventory)
{
    Map recorded = {0};
    EACH (Item, item, inventory->items)
        if (item->target)
            map_add(&recorded, format("%d %s", (int)item->target->kind, item->target->name));
    EACH (Target, target, inventory->project.targets.executables) {
        if (map_get(&recorded, format("%d %s", (int)target->kind, target->name)))
            continue;
        const char *what = kind_of(target);
        PUSH(&inventory->items,
             (Item){what, item_name(what, target->name), target->sources, .target = target});
    }
}

/* Files, by their names less folder and suffix. */
static Map by_stem(Strings paths)
{
    Map stems = {0};
    EACH (String, path, paths)
        push_unique(map_make(&stems, path_stem(*path), sizeof(Strings)), *path);
    return stems;
}

static Strings with_stem(const Map *stems, const char *stem)
{
    const Strings *paths = map_get(stems, stem);
    return paths ? *paths : (Strings){0};
}

typedef struct {
    const Inventory *inventory;
    Map shared, code, tests; /* each by stem */
} Index;

/* Of x.c and x.cu that both include x.h, neither can take it along. */
static bool is_header_of(const Index *index, const char *header, const char *source)
{
    const Tree *tree = &index->inventory->tree;
    Strings namesakes = with_stem(&index->shared, path_stem(source));
    EACH (String, other, namesakes)
        if (!equal(*other, source) && tree_includes(tree, *other, header))
            return false;
    const char *usual = format("include/%s", index->inventory->project.name);
    bool is_in_place =
        equal(path_folder(header), usual) || equal(path_folder(header), path_folder(source));
    return (is_in_place && namesakes.count == 1) || tree_includes(tree, source, header);
}

static void add_unrecorded(const Index *index, Item *item, const char *path)
{
    if (!inventory_record_of(index->inventory, path))
        push_unique(&item->paths, path);
}

static Item shared_item(const Index *index, const char *what, const char *source)
{
    Item item = {what, path_stem(source), .paths = STRINGS(source)};
    Strings namesakes = with_stem(&index->code, item.name);
    EACH (String, path, namesakes)
        if (is_header(*path) && is_header_of(index, *path, source))
            add_unrecorded(index, &item, *path);
    if (with_stem(&index->shared, item.name).count > 1)
        return item;
    Strings companions = {0};
    if (equal(what, "kernel"))
        push_all(&companions, with_stem(&index->shared, format("%s_cpu", item.name)));
    push_all(&companions, with_stem(&index->tests, format("test_%s", item.name)));
    EACH (String, path, companions)
        add_unrecorded(index, &item, *path);
    return item;
}

/* Those of the files that a record names, and that are no longer there. */
static Map names_of_missing(const Inventory *inventory)
{
    Map present = map_of(inventory->tree.code);
    Map names = {0};
    EACH (Added, record, inventory->records)
        EACH (IniEntry, file, record->files)
            if (!map_get(&present, file->key))
                map_add(&names, format("%s %s", record->what, path_name(file->key)));
    return names;
}

static void add_shared(Inventory *inventory, const Index *index, const char *what)
{
    const Targets *targets = &inventory->project.targets;
    Map moved = names_of_missing(inventory);
    Map taken = {0};
    EACH (Item, item, inventory->items)
        EACH (String, path, item->paths)
            if (!item->target)
                map_add(&taken, *path);
    EACH (String, path, targets->library.sources) {
        bool is_cuda = targets_language(targets, *path) == LANGUAGE_CUDA;
        if (is_cuda != equal(what, "kernel") || map_get(&taken, *path))
            continue;
        if (!map_get(&moved, format("%s %s", what, path_name(*path))))
            PUSH(&inventory->items, shared_item(index, what, *path));
    }
}

const Inventory *inventory_take(const char *root, const Project *stored)
{
    Inventory *inventory = allocate(1, sizeof *inventory);
    *inventory = (Inventory){root, *stored, .list = source_list_read(stored->build, root)};
    Targets *targets = &inventory->project.targets;
    *targets = source_list_targets(&inventory->list, stored->name);
    inventory->tree = tree_survey(root, &inventory->project);
    inventory->records = added_read_all(root);
    EACH (Added, record, inventory->records)
        PUSH(&inventory->items, recorded_item(inventory, record));
    add_executables(inventory);

    Strings tests = {0};
    EACH (Target, target, targets->executables)
        if (target->kind == TARGET_TEST)
            PUSH(&tests, target->sources.items[0]);
    Index index = {inventory, by_stem(targets->library.sources), by_stem(inventory->tree.code),
                   by_stem(tests)};
    add_shared(inventory, &index, "kernel");
    add_shared(inventory, &index, "module");
    return inventory;
}
