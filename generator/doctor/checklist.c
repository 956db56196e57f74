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
                                         printable(text_or(fix, fix_of(kind))), 0});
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
    if (!*messages)
        evidence = format("%s exited with %d", program, outcome->status);
    else if (!evidence)
        evidence = shorten(split_lines(messages).items[0], 300);
    return (Finding){"tool-broken", .evidence = evidence};
}

Command check_command(Strings arguments, double patience)
{
    const char *folder = scratch_temporary();
    const char *program = arguments.items[0];
    const char *found = process_find(program);
    if (found)
        program = path_join(disk_resolve("."), found);
    Strings command = STRINGS(program);
    push_all(&command, (Strings){arguments.items + 1, arguments.count - 1});
    return (Command){command, folder, STRINGS("LC_ALL=C", format("TMPDIR=%s", folder)),
                     .patience = patience};
}

const char *version_in(const char *text)
{
    for (const char *at = strpbrk(text, DIGITS); at;) {
        const char *end = at + strspn(at, DIGITS);
        if (*end == '.' && is_digit(end[1]))
            return substring(at, strspn(at, DIGITS "."));
        at = strpbrk(end, DIGITS);
    }
    return "";
}

bool version_is_below(const char *version, const char *least)
{
    while (*least) {
        char *version_end, *least_end;
        unsigned long mine = strtoul(version, &version_end, 10);
        unsigned long needed = strtoul(least, &least_end, 10);
        if (mine != needed || least_end == least)
            return mine < needed;
        version = version_end + (*version_end == '.');
        least = least_end + (*least_end == '.');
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

/* The file with the [settings] of the project's build, or else of the environment. */
static Ini settings_ini(const Checklist *checklist)
{
    if (checklist->root)
        return choice_ini("build", checklist->project.build);
    return ini_embedded(TOOLS);
}

/* A line of [settings], which is a template with one variable. */
static const char *fill_in(const char *line, const char *variable, const char *value)
{
    Value *variables = value_record();
    value_set_text(variables, variable, value);
    Buffer text = mustache_render(TOOLS, line, variables, (Partials){0});
    return buffer_string(&text);
}

bool checklist_build_has(const Checklist *checklist, const char *key)
{
    return means_true(ini_get(settings_ini(checklist), "settings", key, ""));
}

const char *checklist_spell(const Checklist *checklist, const char *setting, const char *value)
{
    const char *line = ini_get(settings_ini(checklist), "settings", setting, "");
    return fill_in(line, "value", shell_word(value));
}

/* The value on a line such as "NVCC = x", "NVCC ?= x", "CMAKE_CUDA_COMPILER:FILEPATH=x" or
 * "set(CMAKE_C_COMPILER x)". */
static const char *assigned(const char *path, const char *name)
{
    if (disk_target_kind(path) != KIND_FILE || !disk_is_readable(path))
        return NULL;
    Strings lines = split_lines(disk_text(path));
    const char *value = "";
    EACH (String, line, lines) {
        const char *text = trim(*line);
        const char *call = format("set(%s ", name);
        if (starts_with(text, call) && ends_with(text, ")"))
            value = join(
                shell_split(substring(text + strlen(call), strlen(text) - strlen(call) - 1)), " ");
        if (!starts_with(text, name) || !is_one_of(text[strlen(name)], " \t:?="))
            continue;
        const char *equals = strchr(text, '=');
        if (equals && !strchr(equals, '$'))
            value = trim(substring(equals + 1, strcspn(equals + 1, "#")));
    }
    if (starts_with(value, "'")) /* as in config.log */
        value = join(shell_split(value), " ");
    if (!*value || ends_with(value, "NOTFOUND"))
        return NULL;
    return value;
}

/* The path with its folder * replaced by the last that is there: CMake has one for each version. */
static const char *with_newest_folder(const char *path)
{
    const char *star = strstr(path, "/*/");
    if (!star)
        return path;
    const char *parent = substring(path, (size_t)(star - path));
    Strings names = {0};
    if (disk_target_kind(parent) == KIND_FOLDER && disk_is_readable(parent))
        names = disk_list(parent);
    EACH (String, name, names)
        if (is_digit(**name))
            path = format("%s/%s/%s", parent, *name, star + strlen("/*/"));
    return path;
}

/* A place is FILE:NAME, or the name of a variable in the environment. */
static const char *value_at(const Checklist *checklist, const char *place)
{
    Strings parts = split(place, ":");
    if (parts.count == 1)
        return getenv(place);
    return assigned(with_newest_folder(path_join(checklist->root, parts.items[0])), parts.items[1]);
}

const char *checklist_setting(const Checklist *checklist, const char *setting)
{
    const char *line =
        ini_paragraph(settings_ini(checklist), "settings", format("%s_from", setting));
    if (checklist->root)
        line = fill_in(line, "macro", upper(identifier(checklist->project.name)));
    Strings places = split(line, " ");
    EACH (String, place, places) {
        const char *value = value_at(checklist, *place);
        if (value && *value)
            return value;
    }
    return NULL;
}
