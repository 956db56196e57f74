#include "project/store.h"

#include <stdlib.h>
#include <string.h>

#include "base/disk.h"
#include "base/ini.h"
#include "base/path.h"
#include "base/version.h"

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

Project store_load(const char *root)
{
    const char *file = path_within(path_join(root, STORE_INI), disk_resolve("."));
    Buffer text;
    disk_read(file, MEGABYTE, &text);
    Ini ini = ini_parse(file, &text);
    check_format(ini, file);

    Project project = project_defaults();
    EACH (IniEntry, entry, ini) {
        if (ini_in(entry, "project")) {
            project_check_key(entry->key, entry->key_place);
            project_set(&project, entry->key, entry->value, entry->value_place);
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

/* The suffix keeps git and editors from acting on a copy of, say, .gitignore. */
const char *store_base_path(const char *path)
{
    return format(".gvgen/base/%s.base", path);
}

bool store_is_untouched(const char *root, const char *path)
{
    return equal(disk_text(path_join(root, path)),
                 disk_text(path_join(root, store_base_path(path))));
}
