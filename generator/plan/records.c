#include "plan/records.h"

#include <string.h>

#include "base/ini_edit.h"
#include "base/version.h"
#include "model/settings.h"
#include "model/store.h"
#include "plan/added.h"

void records_create_all(Plan *plan, Outputs outputs)
{
    EACH (Output, output, outputs)
        plan_create(plan, output->path, output->bytes, output->executable);
    Strings once = {0};
    EACH (Output, output, outputs) {
        if (!output->once || equal(output->path, STORE_INI))
            plan_create(plan, store_base_path(output->path), output->bytes, output->executable);
        else if (store_counts_once(output->path))
            PUSH(&once, output->path);
    }
    plan_create(plan, STORE_ONCE, buffer_of(store_once_text(once)), false);
}

void records_add(Plan *plan, const char *name, Strings layers, const char *args, Outputs outputs)
{
    const char *path = store_addition_path(name);
    Stored old = store_read(plan->root, path);
    Buffer lines = buffer_of(format("[added]\nlayers = %s\n", join(layers, " ")));
    if (args)
        buffer_printf(&lines, "args = %s\n", args);
    buffer_text(&lines, "\n[files]\n");
    EACH (Output, output, outputs)
        buffer_printf(&lines, "%s = %s\n", output->path, added_checksum(output->bytes));
    const char *text = buffer_string(&lines);
    if (old.exists)
        plan_edit(plan, path, old.bytes, text);
    else
        plan_create(plan, path, buffer_of(text), false);
}

void records_set_args(Plan *plan, const char *kernel, const char *args)
{
    const char *path = store_addition_path(format("kernel-%s", kernel));
    Stored old = store_read(plan->root, path);
    if (old.exists)
        plan_edit(plan, path, old.bytes,
                  ini_edit(buffer_string(&old.plain), (IniEdit){"added", "args", .value = args}));
}

static IniEdit setting_edit(const char *key, const char *value)
{
    IniEdit edit = {"project", key, value, .comment = COMMENT_BESIDE};
    if (!*value && project_key_is_rare(key))
        edit.value = NULL;
    if (project_key_is_text(key))
        edit.comment = COMMENT_NONE;
    return edit;
}

/* Only the template knows whether the old value was a choice, but "# " seldom starts free text. */
static IniEdit variable_edit(const Project *was, const Variable *variable)
{
    IniEdit edit = {"variables", variable->key, variable->value, .exact = true};
    EACH (Variable, old, was->variables) {
        if (!equal(old->key, variable->key) || equal(old->value, old->bare))
            continue;
        if (ini_is_literal(old->bare) || strstr(old->value, "# "))
            edit.comment = ini_is_literal(variable->value) ? COMMENT_BESIDE : COMMENT_ABOVE;
    }
    return edit;
}

/* A key that was typed in another spelling would stay beside the proper one. */
static const char *without_other_spellings(const char *text, const char *key)
{
    Buffer bytes = buffer_of(text);
    Ini ini = ini_parse(STORE_INI, &bytes);
    EACH (IniEntry, entry, ini) {
        if (!ini_in(entry, "project") || equal_ignoring_case(entry->key, key))
            continue;
        if (equal(project_key(entry->key, entry->key_place), key))
            text = ini_edit(text, (IniEdit){"project", entry->key, .comment = COMMENT_ABOVE});
    }
    return text;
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
            text = ini_edit(without_other_spellings(text, *key), setting_edit(*key, value));
    }
    EACH (FileFlags, line, wanted->file_flags)
        if (!line->place.file)
            text = ini_edit(text, (IniEdit){"flags", line->pattern, shell_line(line->words),
                                            .exact = true, .comment = COMMENT_BESIDE});
    EACH (Variable, variable, wanted->variables)
        if (!variable->place.file)
            text = ini_edit(text, variable_edit(was, variable));
    if (finished && !equal(store_version_in(ini_parse(path, &file.plain)), GVGEN_VERSION))
        text =
            ini_edit(text, (IniEdit){"gvgen", "version", GVGEN_VERSION, .comment = COMMENT_BESIDE});
    plan_edit(plan, path, file.bytes, text);
}

void records_save_choices(Plan *plan, const Project *stored, const Project *wanted)
{
    save_into(plan, STORE_INI, stored, wanted, true);
}

void records_save(Plan *plan, const Project *stored, const Project *wanted, bool finished)
{
    Project generated = store_load_generated(plan->root);
    generated.variables = (Variables){0}; /* the copy holds no one's comments */
    save_into(plan, STORE_INI, stored, wanted, finished);
    save_into(plan, store_base_path(STORE_INI), &generated, wanted, finished);
}
