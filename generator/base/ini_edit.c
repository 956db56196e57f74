#include "base/ini_edit.h"

#include <string.h>

static const char *line_end(const char *at)
{
    return strchr(at, '\n') + 1;
}

static const char *with_comment(const char *line, const char *comment, CommentPlace place)
{
    if (!*comment || place == COMMENT_NONE)
        return line;
    if (!*line || place == COMMENT_ABOVE)
        return format("%s\n%s", comment, line);
    return format("%s  %s\n", trim(line), comment);
}

const char *ini_edit(const char *text, IniEdit edit)
{
    Buffer bytes = buffer_of(text), out = {0};
    if (*text && !ends_with(text, "\n"))
        buffer_char(&bytes, '\n');
    Ini ini = ini_parse("", &bytes);
    const char *line = "";
    if (edit.value)
        line = format("%s =%s%s\n", edit.key, *edit.value ? " " : "", ini_quote(edit.value));
    const char *done = buffer_string(&bytes), *section_end = NULL;
    EACH (IniEntry, entry, ini) {
        if (!ini_in(entry, edit.section))
            continue;
        section_end = line_end(entry->key_place.at);
        if (edit.exact ? !equal(entry->key, edit.key) : !equal_ignoring_case(entry->key, edit.key))
            continue;
        buffer_add(&out, done, (size_t)(entry->key_place.at - done));
        buffer_text(&out, with_comment(line, entry->comment, edit.comment));
        line = "";
        done = section_end;
    }
    if (!section_end)
        return edit.value ? format("%s\n[%s]\n%s", done, edit.section, line) : text;
    return format("%s%.*s%s%s", buffer_string(&out), (int)(section_end - done), done, line,
                  section_end);
}
