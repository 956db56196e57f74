#include "init/decisions.h"

#include "model/settings.h"

void decide(Scan *scan, const char *what, const char *why)
{
    PUSH(&scan->decisions, (Decision){what, why});
}

static bool is_list(const char *key)
{
    return ends_with(key, "flags") || ends_with(key, "libs");
}

Project project_with(const Project *project, const char *key, const char *value)
{
    Project changed = *project;
    Strings words = {0};
    if (is_list(key))
        words = shell_split(project_get(project, key));
    Strings more = shell_split(value);
    EACH (String, word, more)
        push_unique(&words, *word);
    project_set(&changed, key, shell_line(words), COMMAND_LINE);
    return changed;
}

bool setting_would_change(const Scan *scan, const char *key, const char *value)
{
    Project changed = project_with(scan->project, key, value);
    return !contains(scan->fixed, key) &&
           !equal(project_get(&changed, key), project_get(scan->project, key));
}

/* As the summary shows it: a flag or library alone, a switch by its name, or key = value. */
static const char *setting_label(const char *key, const char *value)
{
    if (is_list(key))
        return value;
    if (is_on(value))
        return key;
    return format("%s = %s", key, value);
}

bool decide_setting(Scan *scan, const char *key, const char *value, const char *why)
{
    if (!setting_would_change(scan, key, value))
        return false;
    *scan->project = project_with(scan->project, key, value);
    EACH (Decision, earlier, scan->decisions) {
        if (starts_with(earlier->what, format("%s = ", key))) {
            *earlier = (Decision){format("%s = %s", key, value), why};
            return true;
        }
    }
    decide(scan, setting_label(key, value), why);
    return true;
}
