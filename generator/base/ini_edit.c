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

static const char *line_for(IniEdit edit)
{
    if (!edit.value)
        return "";
    if (!*edit.value)
        return format("%s =\n", edit.key);
    return format("%s = %s\n", edit.key, ini_quote(edit.value));
}

static bool has_key(const IniEntry *entry, IniEdit edit)
{
    if (edit.exact)
        return equal(entry->key, edit.key);
    return equal_ignoring_case(entry->key, edit.key);
}

const char *ini_edit(const char *text, IniEdit edit)
{
    Buffer bytes = buffer_of(text);
    if (*text && !ends_with(text, "\n"))
        buffer_char(&bytes, '\n');
    Ini ini = ini_parse("", &bytes);
    Buffer out = {0};
    const char *line = line_for(edit);
    const char *done = buffer_string(&bytes);
    const char *section_end = NULL;
    EACH (IniEntry, entry, ini) {
        if (!ini_in(entry, edit.section))
            continue;
        section_end = line_end(entry->key_place.at);
        if (!has_key(entry, edit))
            continue;
        buffer_add(&out, done, (size_t)(entry->key_place.at - done));
        buffer_text(&out, with_comment(line, entry->comment, edit.comment));
        line = "";
        done = section_end;
    }
    if (section_end)
        return format("%s%.*s%s%s", buffer_string(&out), (int)(section_end - done), done, line,
                      section_end);
    if (!edit.value)
        return text;
    return format("%s\n[%s]\n%s", done, edit.section, line);
}
