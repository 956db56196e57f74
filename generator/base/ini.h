/* A strict INI reader. A value is the rest of its line, so # and ; in it are ordinary text.
 * One in double quotes may hold \" \\ \n \r and \t. Section names and keys ignore letter case. */
#ifndef GVGEN_INI_H
#define GVGEN_INI_H

#include "base/report.h"
#include "base/text.h"

typedef struct {
    const char *section, *key, *value;
    Place key_place, value_place;
} IniEntry;

typedef LIST(IniEntry) Ini;

/* Fails with the file, line and a caret. `file` is used only in messages. */
Ini ini_parse(const char *file, const Buffer *text);
/* The same, where keys above the first [section] line belong to `section`. */
Ini ini_parse_within(const char *file, const Buffer *text, const char *section);
/* An embedded file; empty if there is none at that path. */
Ini ini_embedded(const char *path);
bool ini_is(const IniEntry *entry, const char *section, const char *key);
bool ini_in(const IniEntry *entry, const char *section);
/* The last value for the key, or `fallback`. */
const char *ini_get(Ini ini, const char *section, const char *key, const char *fallback);
/* The words of every value for the key. */
Strings ini_words(Ini ini, const char *section, const char *key);
/* The same, parted by single spaces: a paragraph can take several lines, each with the key. */
const char *ini_paragraph(Ini ini, const char *section, const char *key);
/* The sections' names, in order. */
Strings ini_sections(Ini ini);
/* The value as it must be written so that it reads back the same. */
const char *ini_quote(const char *value);

#endif
