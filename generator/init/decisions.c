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
    Strings words = split(is_list(key) ? project_get(project, key) : "", " "),
            more = split(value, " ");
    EACH (String, word, more)
        push_unique(&words, *word);
    project_set(&changed, key, join(words, " "), COMMAND_LINE);
    return changed;
}

bool setting_would_change(const Scan *scan, const char *key, const char *value)
{
    Project changed = project_with(scan->project, key, value);
    return !contains(scan->fixed, key) &&
           !equal(project_get(&changed, key), project_get(scan->project, key));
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
    decide(scan, is_list(key) ? value : is_on(value) ? key : format("%s = %s", key, value), why);
    return true;
}
