#include "init/program_names.h"

#include <string.h>

#include "base/disk.h"
#include "base/path.h"
#include "model/valid_names.h"

static const char *plain(const char *text)
{
    Buffer out = {0};
    for (const char *c = text; *c; c++) {
        bool follows_mark = !out.size || is_one_of(out.bytes[out.size - 1], "_-");
        if (is_word_char(*c) || (out.size && is_one_of(*c, "-.+")))
            buffer_char(&out, *c);
        else if (!follows_mark)
            buffer_char(&out, '_');
    }
    return out.size ? out.bytes : "program";
}

static Strings telling_folders(const Program *program)
{
    Strings all = split(program->main->file->folder, "/"), telling = {0};
    EACH (String, folder, all)
        if (!equal(*folder, ".") && !equal_ignoring_case(*folder, "src"))
            PUSH(&telling, *folder);
    return telling;
}

/* The stem after `depth` of its folders. Those alone name a main, or a stem that they repeat. */
static const char *name_at(const Scan *scan, const Program *program, size_t depth)
{
    const char *stem = path_stem(program->main->file->path);
    Strings folders = telling_folders(program), parts = {0};
    push_all(&parts, (Strings){depth ? folders.items + folders.count - depth : NULL, depth});
    if (!equal(stem, "main") &&
        !(depth && strstr(parts.items[depth - 1], stem) && strlen(stem) > 3))
        PUSH(&parts, stem);
    return parts.count ? plain(join(parts, "/")) : scan->project->name;
}

/* Automake, and some disks, would take two such names for one. */
static const char *key_of(const char *name)
{
    return lower(identifier(name));
}

static Map count_names(const Scan *scan)
{
    Map counts = {0};
    EACH (Program, program, scan->programs)
        ++*(size_t *)map_make(&counts, key_of(program->name), sizeof(size_t));
    return counts;
}

static bool clashes(const Map *counts, const Program *program)
{
    return *(const size_t *)map_get(counts, key_of(program->name)) > 1;
}

static void tell_apart_by_folder(Scan *scan)
{
    size_t *depths = allocate(scan->programs.count, sizeof *depths);
    for (bool changed = true; changed;) {
        Map counts = count_names(scan);
        changed = false;
        for (size_t i = 0; i < scan->programs.count; i++) {
            Program *program = &scan->programs.items[i];
            if (clashes(&counts, program) && depths[i] < telling_folders(program).count) {
                program->name = name_at(scan, program, ++depths[i]);
                changed = true;
            }
        }
    }
}

/* A build replaces an old program without a thought, but this may be something else. */
static bool would_replace_work(const Scan *scan, const char *name)
{
    const char *path = format("%s/build/%s", scan->root, name);
    return disk_target_kind(path) == KIND_FILE && !starts_with(disk_head(path), "\177ELF");
}

void program_names_choose(Scan *scan)
{
    EACH (Program, program, scan->programs)
        program->name = name_at(scan, program, 0);
    tell_apart_by_folder(scan);
    const char *build = scan->project->build;
    Map counts = count_names(scan), taken = {0};
    EACH (Program, program, scan->programs) {
        const char *path = program->main->file->path, *name = program->name;
        if (clashes(&counts, program))
            name = equal(name, scan->project->name) && !equal(path_stem(path), "main")
                       ? name
                       : format("%s_%s", name,
                                equal(name, scan->project->name) ? identifier(path_name(path))
                                                                 : path_suffix(path) + 1);
        const char *reason =
            equal(name, scan->project->name) ? NULL : name_program_problem(build, name);
        if (!reason && would_replace_work(scan, name))
            reason = format("you have a build/%s that is not a program", name);
        if (reason) {
            const char *usable = format("%s_program", identifier(name));
            name = name_program_problem(build, usable) ? format("my_%s", usable) : usable;
            PUSH(&scan->notes, format("%s is built as %s: %s", path, name, reason));
        }
        program->name = name;
        for (int n = 2; !map_add(&taken, key_of(program->name)); n++)
            program->name = format("%s_%d", name, n);
    }
}
