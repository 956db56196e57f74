#include "base/ini_edit.h"

#include <string.h>

static const char *line_end(const char *at)
{
    return strchr(at, '\n') + 1;
}

const char *ini_edit(const char *text, const char *section, const char *key, bool exact,
                     const char *value)
{
    Buffer bytes = buffer_of(text), out = {0};
    if (*text && !ends_with(text, "\n"))
        buffer_char(&bytes, '\n');
    Ini ini = ini_parse("", &bytes);
    const char *line = value ? format("%s =%s%s\n", key, *value ? " " : "", ini_quote(value)) : "";
    const char *done = buffer_string(&bytes), *section_end = NULL;
    EACH (IniEntry, entry, ini) {
        if (!ini_in(entry, section))
            continue;
        section_end = line_end(entry->key_place.at);
        if (exact ? !equal(entry->key, key) : !equal_ignoring_case(entry->key, key))
            continue;
        buffer_add(&out, done, (size_t)(entry->key_place.at - done));
        buffer_text(&out, line);
        line = "";
        done = section_end;
    }
    if (!section_end)
        return value ? format("%s\n[%s]\n%s", done, section, line) : text;
    return format("%s%.*s%s%s", buffer_string(&out), (int)(section_end - done), done, line,
                  section_end);
}
