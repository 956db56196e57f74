#include "emulate/complaints.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "base/ini.h"

typedef struct {
    const char *key;
    regex_t pattern;
} Wording;

typedef LIST(Wording *) Wordings;

static Wordings wordings(void)
{
    static Wordings all;
    if (all.count)
        return all;
    Ini ini = ini_embedded("generator/data/unsupported.ini");
    EACH (IniEntry, entry, ini) {
        if (!ini_in(entry, "wording"))
            continue;
        Wording *wording = allocate(1, sizeof *wording);
        wording->key = entry->key;
        if (regcomp(&wording->pattern, entry->value, REG_EXTENDED) != 0)
            fail_at(entry->value_place, "Report this as a bug.", "this is no regular expression");
        PUSH(&all, wording);
    }
    return all;
}

static const char *group_text(const char *line, regmatch_t group)
{
    if (group.rm_so < 0)
        return NULL;
    return substring(line + group.rm_so, (size_t)(group.rm_eo - group.rm_so));
}

/* A compiler's line starts FILE:LINE:, and the linker may put its own name before that. */
static void read_place(Complaint *complaint, const char *line)
{
    const char *linker = strstr(line, "ld: ");
    if (linker && linker + 2 == strchr(line, ':'))
        line = linker + strlen("ld: ");
    for (const char *colon = strchr(line, ':'); colon; colon = strchr(colon + 1, ':')) {
        size_t digits = strspn(colon + 1, DIGITS);
        if (digits && colon[1 + digits] == ':') {
            complaint->file = substring(line, (size_t)(colon - line));
            complaint->line = strtoul(colon + 1, NULL, 10);
            return;
        }
    }
}

/* Its name is NULL unless a wording with one of those keys matches. */
static Complaint read_line(const char *line, Strings keys)
{
    Wordings all = wordings();
    for (size_t i = 0; i < all.count; i++) {
        const Wording *wording = all.items[i];
        regmatch_t groups[3];
        if (!contains(keys, wording->key))
            continue;
        if (regexec(&wording->pattern, line, COUNT(groups), groups, 0) != 0)
            continue;
        Complaint complaint = {group_text(line, groups[1]), .owner = group_text(line, groups[2])};
        if (equal(wording->key, "owner_first"))
            complaint = (Complaint){complaint.owner, .owner = complaint.name};
        read_place(&complaint, line);
        return complaint;
    }
    return (Complaint){0};
}

/* A line that starts with a space quotes the source. */
static Complaints read_all(const char *messages, Strings keys)
{
    Complaints complaints = {0};
    Strings lines = split_lines(messages);
    EACH (String, line, lines) {
        if (**line == ' ')
            continue;
        Complaint complaint = read_line(*line, keys);
        if (complaint.name)
            PUSH(&complaints, complaint);
    }
    return complaints;
}

Complaints complaints_undeclared(const char *messages)
{
    return read_all(messages, STRINGS("undeclared", "owner_first"));
}

Complaints complaints_undefined(const char *messages)
{
    return read_all(messages, STRINGS("undefined"));
}

const char *complaints_missing_header(const char *messages)
{
    Complaints complaints = read_all(messages, STRINGS("header"));
    return complaints.count ? complaints.items[0].name : NULL;
}
