#include "scan/survey.h"

#include "base/disk.h"
#include "base/path.h"

enum { MOST_FILES = 1000000 };

typedef struct {
    Scan *scan;
    Strings excludes, skipped_folders, skipped_files, build_marks;
    Map entered, matched;
    size_t excluded;
} Walk;

static File *add_file(Scan *scan, const char *path)
{
    File *file = map_make(&scan->files, path, sizeof *file);
    *file = (File){.path = path, .folder = path_folder(path)};
    return file;
}

File *survey_file(Scan *scan, const char *path)
{
    File *file = map_get(&scan->files, path);
    const char *located = file ? NULL : path_join(scan->root, path);
    if (located && disk_is_readable(located) && disk_target_kind(located) == KIND_FILE)
        file = add_file(scan, path);
    return file;
}

static bool is_excluded(Walk *walk, const char *path)
{
    bool excluded = false;
    EACH (String, pattern, walk->excludes) {
        Strings one = {pattern, 1};
        if (path_matches(path, one) || path_matches(path_name(path), one)) {
            map_add(&walk->matched, *pattern);
            excluded = true;
        }
    }
    return excluded;
}

static void take_file(Walk *walk, const char *path, bool excluded)
{
    Scan *scan = walk->scan;
    if (scan->files.count >= MOST_FILES)
        fail("Name the folder that holds the sources.", "'%s' holds more than %d files", scan->root,
             MOST_FILES);
    File *file = add_file(scan, path);
    file->excluded = excluded;
    Files *namesakes = map_make(&scan->namesakes, lower(path_name(path)), sizeof *namesakes);
    PUSH(namesakes, file);
    if (language_of(path) == LANGUAGE_NONE || path_matches(path_name(path), walk->skipped_files))
        return;
    walk->excluded += excluded;
    Unit *unit = allocate(1, sizeof *unit);
    *unit = (Unit){.file = file, .language = language_of(path)};
    if (!excluded)
        PUSH(&scan->units, unit);
}

/* A link to a folder is followed only out of the tree, never to above it, and only once. */
static bool leads_somewhere_new(Walk *walk, const char *located)
{
    const char *real = disk_resolve(located), *root = walk->scan->root;
    bool is_link = disk_kind(located) == KIND_LINK;
    if (is_link && (path_within(real, root) != real || path_within(root, real) != root))
        return false;
    return map_add(&walk->entered, real);
}

static void tell_skipped(const Scan *scan, const char *folder)
{
    Strings names = disk_list(path_join(scan->root, folder));
    EACH (String, name, names) {
        if (language_of(*name) != LANGUAGE_NONE) {
            note("%s/ is taken for a build folder, and skipped. Rename it if its sources count",
                 folder);
            return;
        }
    }
}

static void walk_folder(Walk *walk, const char *folder, bool excluded)
{
    const char *root = walk->scan->root;
    Strings names = disk_list(path_join(root, folder));
    EACH (String, mark, walk->build_marks)
        if (!equal(folder, ".") && contains(names, *mark) && !contains(names, "CMakeLists.txt") &&
            !contains(names, "configure"))
            return;
    EACH (String, name, names) {
        const char *path = path_join(folder, *name), *located = path_join(root, path);
        if (**name == '.')
            continue;
        bool out = is_excluded(walk, path) || excluded;
        if (!disk_is_readable(located)) {
            if (!out && disk_kind(located) != KIND_LINK)
                PUSH(&walk->scan->notes, format("%s was skipped, since it cannot be read", path));
        } else if (disk_target_kind(located) == KIND_FILE) {
            take_file(walk, path, out);
        } else if (disk_target_kind(located) == KIND_FOLDER) {
            if (path_matches(lower(*name), walk->skipped_folders))
                tell_skipped(walk->scan, path);
            else if (leads_somewhere_new(walk, located))
                walk_folder(walk, path, out);
        }
    }
}

size_t survey_folder(Scan *scan, Strings excludes)
{
    Walk walk = {scan, .skipped_folders = ini_words(scan->rules, "skip", "folders"),
                 .skipped_files = ini_words(scan->rules, "skip", "files"),
                 .build_marks = ini_words(scan->rules, "skip", "folders_with")};
    EACH (String, pattern, excludes)
        PUSH(&walk.excludes, path_clean(*pattern));
    walk_folder(&walk, ".", false);
    EACH (String, pattern, walk.excludes)
        if (!map_get(&walk.matched, *pattern))
            PUSH(&scan->notes, format("--exclude=%s matches nothing", *pattern));
    return walk.excluded;
}
