#include "doctor/checklist.h"

#include <stdlib.h>
#include <string.h>

#include "base/disk.h"
#include "base/path.h"
#include "base/scratch.h"
#include "buildlog/log.h"
#include "model/choice.h"
#include "template/mustache.h"

#define TOOLS "generator/data/tools.ini"

void checklist_add(Checklist *checklist, const char *name, Status status, const char *detail)
{
    PUSH(&checklist->checks, (Check){name, status, printable(detail)});
}

void checklist_fail(Checklist *checklist, const char *name, const char *detail, const char *kind,
                    const char *evidence, const char *fix)
{
    checklist_add(checklist, name, STATUS_PROBLEM, detail);
    PUSH(&checklist->findings, (Finding){kind, printable(evidence), cause_of(kind),
                                         printable(fix ? fix : fix_of(kind)), 0});
}

Finding finding_in(const Outcome *outcome, const char *program)
{
    if (outcome->timed_out)
        return (Finding){"tool-hangs", .evidence = format("%s timed out after %.0f s", program,
                                                          outcome->seconds)};
    const char *messages = process_messages(outcome);
    Diagnosis diagnosis = diagnose_bytes(buffer_of(messages));
    if (diagnosis.findings.count)
        return diagnosis.findings.items[0];
    const char *evidence = diagnosis.first_error.evidence;
    if (!evidence)
        evidence = *messages ? shorten(split_lines(messages).items[0], 300)
                             : format("%s exited with %d", program, outcome->status);
    return (Finding){"tool-broken", .evidence = evidence};
}

Command check_command(Strings arguments, double patience)
{
    const char *folder = scratch_temporary(), *found = process_find(arguments.items[0]);
    Strings command = STRINGS(found ? path_join(disk_resolve("."), found) : arguments.items[0]);
    push_all(&command, (Strings){arguments.items + 1, arguments.count - 1});
    return (Command){command, folder, STRINGS("LC_ALL=C", format("TMPDIR=%s", folder)),
                     .patience = patience};
}

const char *version_in(const char *text)
{
    for (const char *at = text; *(at += strcspn(at, DIGITS)); at += strspn(at, DIGITS)) {
        const char *dot = at + strspn(at, DIGITS);
        if (*dot == '.' && is_digit(dot[1]))
            return substring(at, strspn(at, DIGITS "."));
    }
    return "";
}

bool version_is_below(const char *version, const char *least)
{
    for (char *a, *b; *least; version = a + (*a == '.'), least = b + (*b == '.')) {
        unsigned long mine = strtoul(version, &a, 10), needed = strtoul(least, &b, 10);
        if (mine != needed || b == least)
            return mine < needed;
    }
    return false;
}

const char *install_hint(const char *program)
{
    Ini ini = ini_embedded(TOOLS);
    EACH (IniEntry, entry, ini)
        if (ini_in(entry, "installers") && process_find(entry->key))
            return format("%s %s", entry->value, ini_get(ini, entry->key, program, program));
    return format("install %s", program);
}

const char *checklist_spell(const Checklist *checklist, const char *setting, const char *value)
{
    Ini ini = checklist->root ? choice_ini("build", checklist->project.build) : ini_embedded(TOOLS);
    Value *variables = value_record();
    value_set_text(variables, "value", shell_word(value));
    Buffer text =
        mustache_render(TOOLS, ini_get(ini, "settings", setting, ""), variables, (Partials){0});
    return buffer_string(&text);
}

/* The value on a line such as "NVCC = x", "NVCC ?= x" or "CMAKE_CUDA_COMPILER:FILEPATH=x". */
static const char *assigned(const char *path, const char *name)
{
    Strings lines = split_lines(
        disk_target_kind(path) == KIND_FILE && disk_is_readable(path) ? disk_text(path) : "");
    const char *value = NULL;
    EACH (String, line, lines) {
        const char *text = trim(*line), *equals = strchr(text, '=');
        if (equals && starts_with(text, name) && is_one_of(text[strlen(name)], " \t:?=") &&
            !strchr(equals, '$'))
            value = trim(substring(equals + 1, strcspn(equals + 1, "#")));
    }
    return value && *value && !ends_with(value, "NOTFOUND") ? value : NULL;
}

const char *checklist_setting(const Checklist *checklist, const char *setting)
{
    Ini ini = checklist->root ? choice_ini("build", checklist->project.build) : ini_embedded(TOOLS);
    Strings places = ini_words(ini, "settings", format("%s_from", setting));
    EACH (String, place, places) {
        Strings parts =
            split(checklist->root
                      ? replace_all(*place, "{{macro}}", upper(identifier(checklist->project.name)))
                      : *place,
                  ":");
        const char *value =
            parts.count == 1 ? getenv(*place)
                             : assigned(path_join(checklist->root, parts.items[0]), parts.items[1]);
        if (value && *value)
            return value;
    }
    return NULL;
}
