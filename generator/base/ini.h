/* A strict INI reader. A value is the rest of its line, so # and ; in free text are ordinary.
 * Whoever reads a boolean, number, choice or list takes `bare`, where a # after a blank starts a
 * comment. A value in double quotes may hold \" \\ \n \r and \t. Section names and keys ignore
 * letter case. */
#ifndef GVGEN_INI_H
#define GVGEN_INI_H

#include "base/report.h"
#include "base/text.h"

typedef struct {
    const char *section, *key, *value;
    const char *bare, *comment; /* the value in two; the comment is "" or starts with # */
    Place key_place, value_place;
} IniEntry;

typedef struct {
    const char *name;
    Place place;
    size_t first, count; /* of its entries */
} IniHeading;

typedef struct {
    IniEntry *items;
    size_t count;
    LIST(IniHeading) headings; /* those with no keys too */
} Ini;

/* The text has LF and no BOM. Fails with the file, line and a caret. `file` is used only in
 * messages. */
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
/* Those that start with the prefix. */
Strings ini_sections_starting(Ini ini, const char *prefix);
/* The text up to a # that starts a word outside quotes, trimmed. */
const char *ini_uncomment(const char *text);
/* Whether the text is a boolean or a number, and so cannot be the start of free text. */
bool ini_is_literal(const char *text);
/* The value as it must be written so that it reads back the same. */
const char *ini_quote(const char *value);

#endif
