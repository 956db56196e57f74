#include "plan/added.h"

#include <string.h>

#include "base/disk.h"
#include "base/endings.h"
#include "base/ini_edit.h"
#include "base/path.h"
#include "model/project_path.h"
#include "model/store.h"

/* A record can come with a cloned repository, and gvgen removes what it names. */
static void check_path(const IniEntry *entry)
{
    const char *path = entry->key;
    const char *problem = project_path_problem(path);
    if (!problem && project_path_is_record(path))
        problem = "it is inside .gvgen";
    bool is_binding = path_matches(path, STRINGS("python/*.py", "python/*.pyi"));
    if (!problem && language_of(path) == LANGUAGE_NONE && !is_header(path) && !is_binding)
        problem = "it is neither a source nor a header";
    if (problem)
        fail_at(entry->key_place, "Delete that line. Nothing was changed.",
                "gvgen add cannot have written '%s': %s", path, problem);
}

static Added read_record(const char *root, const char *stem)
{
    const char *dash = strchr(stem, '-');
    Added record = {substring(stem, (size_t)(dash - stem)), dash + 1,
                    .path = store_addition_path(stem)};
    Stored file = store_read(root, record.path);
    record.bytes = file.bytes;
    Ini ini = ini_parse(record.path, &file.plain);
    EACH (IniEntry, entry, ini) {
        if (!ini_in(entry, "files"))
            continue;
        check_path(entry);
        PUSH(&record.files, *entry);
    }
    return record;
}

AddedList added_read_all(const char *root)
{
    AddedList records = {0};
    const char *folder = project_path_locate(root, path_folder(store_addition_path("any")));
    if (disk_kind(folder) != KIND_FOLDER)
        return records;
    Strings names = disk_list(folder);
    EACH (String, name, names) {
        if (!path_matches(*name, STRINGS("[a-z]*-?*.ini")))
            continue;
        Added record = read_record(root, path_stem(*name));
        if (record.files.count)
            PUSH(&records, record);
    }
    return records;
}

const char *added_checksum(Buffer bytes)
{
    return format("%016llx", (unsigned long long)hash_bytes(bytes.bytes, bytes.size));
}

bool added_is_unedited(Buffer bytes, const char *checksum)
{
    if (!checksum)
        return false;
    return equal_ignoring_case(checksum, added_checksum(bytes)) ||
           equal_ignoring_case(checksum, added_checksum(endings_plain(bytes)));
}

void added_forget(Plan *plan, const Added *record, Strings paths)
{
    Buffer plain = endings_plain(record->bytes);
    const char *text = buffer_string(&plain);
    size_t left = 0;
    EACH (IniEntry, file, record->files) {
        if (contains(paths, file->key))
            text = ini_edit(text, (IniEdit){"files", file->key, .exact = true});
        else
            left++;
    }
    if (left)
        plan_edit(plan, record->path, record->bytes, text);
    else
        plan_delete(plan, record->path, record->bytes);
}
