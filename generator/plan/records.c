#include "plan/records.h"

#include <string.h>

#include "base/ini_edit.h"
#include "base/version.h"
#include "model/store.h"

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

static void save_into(Plan *plan, const char *path, const Project *was, const Project *wanted,
                      bool finished)
{
    Stored file = store_read(plan->root, path);
    const char *text = buffer_string(&file.plain);
    Strings keys = project_keys();
    EACH (String, key, keys) {
        const char *value = project_get(wanted, *key);
        if (!equal(project_get(was, *key), value) && (finished || !equal(*key, "commit")))
            text = ini_edit(text, setting_edit(*key, value));
    }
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
