#include "base/ini.h"

#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"

static const char escape_letters[] = "\"\\nrt", escape_meanings[] = "\"\\\n\r\t";

/* Text that merely begins and ends with a quote, such as "a" and "b", stays as it is. */
static const char *unquote(const char *value)
{
    if (*value != '"')
        return value;
    Buffer out = {0};
    const char *c = value + 1;
    for (; *c && *c != '"'; c++) {
        if (*c == '\\' && is_one_of(c[1], escape_letters)) {
            c++;
            buffer_char(&out, escape_meanings[strchr(escape_letters, *c) - escape_letters]);
        } else {
            buffer_char(&out, *c);
        }
    }
    if (!equal(c, "\""))
        return value;
    return buffer_string(&out);
}

/* Just past the quote that closes the one at `opening`; just past that one if none does. */
static const char *after_quote(const char *opening)
{
    for (const char *c = opening + 1; *c; c++) {
        if (*c == *opening)
            return c + 1;
        if (*opening == '"' && *c == '\\' && c[1])
            c++;
    }
    return opening + 1;
}

static const char *find_comment(const char *text)
{
    const char *c = text;
    while (*c) {
        bool starts_word = c == text || is_one_of(c[-1], " \t");
        if (starts_word && *c == '#')
            break;
        if (starts_word && is_one_of(*c, "'\""))
            c = after_quote(c);
        else
            c++;
    }
    return c;
}

const char *ini_uncomment(const char *text)
{
    return trim(substring(text, (size_t)(find_comment(text) - text)));
}

bool ini_is_literal(const char *text)
{
    if (means_true(text) || means_false(text))
        return true;
    char *end;
    strtod(text, &end);
    return strpbrk(text, DIGITS) && !*end;
}

static bool needs_quotes(const char *value)
{
    if (!equal(value, trim(value)) || !equal(value, unquote(value)) || strpbrk(value, "\r\n"))
        return true;
    return *find_comment(value) && ini_is_literal(unquote(ini_uncomment(value)));
}

const char *ini_quote(const char *value)
{
    if (!needs_quotes(value))
        return value;
    Buffer out = buffer_of("\"");
    for (const char *c = value; *c; c++) {
        const char *special = strchr(escape_meanings, *c);
        if (special)
            buffer_printf(&out, "\\%c", escape_letters[special - escape_meanings]);
        else
            buffer_char(&out, *c);
    }
    buffer_char(&out, '"');
    return buffer_string(&out);
}

static const char *parse_section(const char *line, Place place)
{
    line = ini_uncomment(line);
    if (!ends_with(line, "]") || strlen(line) < 3)
        fail_at(place, "Write a section's name alone on its line, as [name].", "bad section name");
    return trim(substring(line + 1, strlen(line) - 2));
}

/* Text copied from a web page can have no-break spaces. In quotes they may be meant. */
static const char *with_plain_spaces(const char *text)
{
    const char *no_break = "\xC2\xA0";
    if (!strstr(text, no_break) || strpbrk(text, "'\""))
        return text;
    return trim(replace_all(text, no_break, " "));
}

static IniEntry parse_entry(const char *section, const char *line, Place place)
{
    const char *equals = strchr(line, '=');
    if (starts_with(line, "<<<<<<<"))
        fail_at(place, "Keep one side, and delete the markers.", "unresolved merge conflict");
    if (!equals || equals == line)
        fail_at(place, "Write key = value, or start a comment with #.", "expected key = value");
    if (!section)
        fail_at(place, "Put a [section] line above it.", "this key is in no section");
    Place value_place = place;
    value_place.at += (size_t)(equals + 1 - line) + strspn(equals + 1, " \t");
    const char *value = trim(equals + 1);
    const char *spaced = with_plain_spaces(value);
    return (IniEntry){.section = section,
                      .key = with_plain_spaces(trim(substring(line, (size_t)(equals - line)))),
                      .value = unquote(value),
                      .bare = unquote(ini_uncomment(spaced)),
                      .comment = find_comment(spaced),
                      .key_place = place,
                      .value_place = value_place};
}

Ini ini_parse(const char *file, const Buffer *text)
{
    return ini_parse_within(file, text, NULL);
}

Ini ini_parse_within(const char *file, const Buffer *text, const char *section)
{
    const char *start = buffer_string(text);
    if (strlen(start) != text->size)
        fail_at((Place){file, start, start + strlen(start)}, "Save the file as UTF-8.",
                "this is not plain text: it holds a NUL byte");
    Ini ini = {0};
    for (const char *at = start + strspn(start, WHITESPACE); *at; at += strspn(at, WHITESPACE)) {
        size_t length = strcspn(at, "\n");
        const char *line = trim(substring(at, length));
        Place place = {file, start, at};
        if (*line == '[') {
            section = parse_section(line, place);
            PUSH(&ini.headings, (IniHeading){section, place, ini.count, 0});
        } else if (*line != '#' && *line != ';') {
            PUSH(&ini, parse_entry(section, line, place));
            if (ini.headings.count)
                ini.headings.items[ini.headings.count - 1].count++;
        }
        at += length;
    }
    return ini;
}

Ini ini_embedded(const char *path)
{
    Buffer bytes = buffer_of(text_or(embedded_text(path), ""));
    return ini_parse(path, &bytes);
}

bool ini_in(const IniEntry *entry, const char *section)
{
    return equal_ignoring_case(entry->section, section);
}

bool ini_is(const IniEntry *entry, const char *section, const char *key)
{
    return ini_in(entry, section) && equal_ignoring_case(entry->key, key);
}

const char *ini_get(Ini ini, const char *section, const char *key, const char *fallback)
{
    EACH (IniEntry, entry, ini)
        if (ini_is(entry, section, key))
            fallback = entry->value;
    return fallback;
}

Strings ini_words(Ini ini, const char *section, const char *key)
{
    Strings words = {0};
    EACH (IniEntry, entry, ini)
        if (ini_is(entry, section, key))
            push_all(&words, split(entry->value, WHITESPACE));
    return words;
}

const char *ini_paragraph(Ini ini, const char *section, const char *key)
{
    return join(ini_words(ini, section, key), " ");
}

Strings ini_sections_starting(Ini ini, const char *prefix)
{
    Strings names = {0};
    EACH (IniEntry, entry, ini)
        if (starts_with(entry->section, prefix))
            push_unique(&names, entry->section);
    return names;
}

Strings ini_sections(Ini ini)
{
    return ini_sections_starting(ini, "");
}
