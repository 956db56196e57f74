#include "project/store.h"

#include <stdlib.h>
#include <string.h>

#include "base/disk.h"
#include "base/endings.h"
#include "base/ini.h"
#include "base/ini_edit.h"
#include "base/path.h"
#include "base/version.h"
#include "project/team.h"

#define BASES ".gvgen/base"

const char *store_find_root(void)
{
    return disk_find_above(".", STORE_INI);
}

const char *store_need_root(void)
{
    const char *root = store_find_root();
    if (!root)
        fail("Start one with 'gvgen new PATH', or give existing files a build with 'gvgen init'.",
             "this is not a gvgen project: there is no " STORE_INI " here or above");
    return root;
}

static void check_format(Ini ini, const char *file)
{
    EACH (IniEntry, entry, ini) {
        if (!ini_is(entry, "gvgen", "format"))
            continue;
        if (equal(entry->value, PROJECT_FORMAT))
            return;
        bool is_number = strspn(entry->value, DIGITS) == strlen(entry->value);
        if (is_number && strtol(entry->value, NULL, 10) > strtol(PROJECT_FORMAT, NULL, 10))
            fail_at(entry->value_place,
                    format("Upgrade to gvgen %s or later.", ini_get(ini, "gvgen", "version", "?")),
                    "this project has format %s, and gvgen %s reads only up to format %s",
                    entry->value, GVGEN_VERSION, PROJECT_FORMAT);
        fail_at(entry->value_place, "Restore this line from version control.",
                "'%s' is not a format version", entry->value);
    }
    fail("Restore it from version control, or add 'format = " PROJECT_FORMAT "' under [gvgen].",
         "'%s' gives no format version", file);
}

Stored store_read(const char *root, const char *path)
{
    Stored file;
    file.exists = disk_read(plan_locate(root, path), LARGEST_FILE, &file.bytes);
    file.plain = endings_plain(file.bytes);
    return file;
}

static Project load(const char *root, const char *path)
{
    const char *file = path_within(plan_locate(disk_resolve(root), path), disk_resolve("."));
    Buffer text;
    if (!disk_read_text(file, MEGABYTE, &text))
        fail("Restore it from version control; .gvgen/ belongs there too.", "'%s' is missing",
             file);
    Ini ini = ini_parse(file, &text);
    check_format(ini, file);

    Project project = project_defaults();
    EACH (IniEntry, entry, ini) {
        if (ini_in(entry, "project")) {
            project_check_key(entry->key, entry->key_place);
            project_set(&project, entry->key, entry->value, entry->value_place);
        } else if (ini_in(entry, "variables")) {
            team_set(&project, entry->key, entry->value, entry->value_place);
        } else if (!ini_is(entry, "gvgen", "format") && !ini_is(entry, "gvgen", "version")) {
            fail_at(entry->key_place, "Move it under [project], or remove it.",
                    "there is no setting '%s' in [%s]", entry->key, entry->section);
        }
    }
    Strings required = STRINGS("name", "build");
    EACH (String, key, required)
        if (!ini_get(ini, "project", *key, NULL))
            fail(format("Add '%s = ...' under [project].", *key), "'%s' gives no %s", file, *key);
    return project;
}

Project store_load(const char *root)
{
    return load(root, STORE_INI);
}

Project store_load_generated(const char *root)
{
    return load(root, store_base_path(STORE_INI));
}

static void save_into(Plan *plan, const char *path, const Project *was, const Project *wanted,
                      bool finished)
{
    Stored file = store_read(plan->root, path);
    const char *text = buffer_string(&file.plain);
    Strings keys = project_keys();
    EACH (String, key, keys) {
        const char *value = project_get(wanted, *key);
        if (!equal(project_get(was, *key), value) && (finished || !equal(*key, "commit")))
            text = ini_edit(text, "project", *key, false,
                            *value || !project_key_is_rare(*key) ? value : NULL);
    }
    EACH (Variable, variable, wanted->variables)
        if (!variable->place.file)
            text = ini_edit(text, "variables", variable->key, true, variable->value);
    if (finished &&
        !equal(ini_get(ini_parse(path, &file.plain), "gvgen", "version", ""), GVGEN_VERSION))
        text = ini_edit(text, "gvgen", "version", false, GVGEN_VERSION);
    plan_edit(plan, path, file.bytes, text);
}

void store_save(Plan *plan, const Project *stored, const Project *wanted, bool finished)
{
    Project generated = store_load_generated(plan->root);
    save_into(plan, STORE_INI, stored, wanted, finished);
    save_into(plan, store_base_path(STORE_INI), &generated, wanted, finished);
}

static void list_bases(const char *root, const char *folder, Strings *paths)
{
    Strings names = disk_list(plan_locate(root, path_join(BASES, folder)));
    EACH (String, name, names) {
        const char *path = path_join(folder, *name);
        if (disk_kind(format("%s/" BASES "/%s", root, path)) == KIND_FOLDER) {
            list_bases(root, path, paths);
        } else if (ends_with(path, ".base")) {
            path = substring(path, strlen(path) - strlen(".base"));
            const char *problem =
                plan_is_record(path) ? "it is inside .gvgen" : plan_path_problem(path);
            if (problem)
                fail("Delete it.", "'%s' stands for a path that gvgen never writes: %s",
                     store_base_path(path), problem);
            PUSH(paths, path);
        }
    }
}

Strings store_base_paths(const char *root)
{
    Strings paths = {0};
    list_bases(root, ".", &paths);
    return paths;
}

bool store_counts_once(const char *path)
{
    return !equal(path, STORE_INI) && !starts_with(path, "sources.");
}

const char *store_once_text(Strings paths)
{
    sort_strings(&paths);
    return format("%s\n", join(paths, "\n"));
}

/* The suffix keeps git and editors from acting on a copy of, say, .gitignore. */
const char *store_base_path(const char *path)
{
    return format(BASES "/%s.base", path);
}

bool store_is_untouched(const char *root, const char *path)
{
    return equal(disk_text(path_join(root, path)),
                 disk_text(path_join(root, store_base_path(path))));
}
