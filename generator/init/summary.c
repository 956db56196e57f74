#include "init/summary.h"

#include <string.h>

#include "base/screen.h"

enum { MOST_ROWS = 100, MOST_PATHS = 12, WIDEST_HEAD = 30 };

typedef LIST(Decision) Rows;

static void print_rows(const char *title, Rows rows)
{
    size_t width = 0, shown = rows.count < MOST_ROWS ? rows.count : MOST_ROWS;
    if (!rows.count)
        return;
    for (size_t i = 0; i < shown; i++)
        if (strlen(rows.items[i].what) > width && strlen(rows.items[i].what) <= WIDEST_HEAD)
            width = strlen(rows.items[i].what);
    printf("%s\n", styled(stdout, BOLD, title));
    for (size_t i = 0; i < shown; i++) {
        const char *what = printable(rows.items[i].what);
        if (strlen(what) > width)
            printf("  %s\n", what);
        screen_paragraph(format("  %-*s  ", (int)width, strlen(what) > width ? "" : what),
                         rows.items[i].why);
    }
    if (shown < rows.count)
        printf("  and %zu more\n", rows.count - shown);
    putchar('\n');
}

static const char *some_of(Units units)
{
    Strings paths = {0};
    EACH (Unit *, unit, units)
        PUSH(&paths, (*unit)->file->path);
    return join_some(paths, MOST_PATHS);
}

void summary_print(const Scan *scan)
{
    Rows built = {0}, idle = {0};
    Units shared = {0};
    EACH (Program, program, scan->programs)
        if (!program->problem)
            PUSH(&built, (Decision){format("build/%s", program->name),
                                    format("%s has a main%s%s", program->main->file->path,
                                           program->own.count ? ", and needs " : "",
                                           some_of(program->own))});
    EACH (Unit *, each, scan->units) {
        const Unit *unit = *each;
        if (unit->shared)
            PUSH(&shared, *each);
        else if (!unit->used && (unit->reserve || (!unit->problem && !unit->has_main)))
            PUSH(&idle,
                 (Decision){unit->file->path,
                            unit->reserve ? unit->reserve : "no program that is built needs it"});
    }
    if (shared.count)
        PUSH(&built,
             (Decision){scan->programs.count ? "shared code"
                                             : format("build/lib%s.so", scan->project->name),
                        some_of(shared)});
    print_rows("To build", built);
    print_rows("Settings", (Rows){scan->decisions.items, scan->decisions.count});
    print_rows("Not compiled alone", idle);
}

static const char *left_out(const Unit *unit, const char *why)
{
    return format("%s is left out.\n  %s", replace_all(unit->file->path, "\n", "\\x0a"),
                  replace_all(why, "\n", "\\x0a"));
}

size_t summary_warn(const Scan *scan)
{
    Strings problems = {0};
    EACH (Unit *, unit, scan->units)
        if ((*unit)->problem && !(*unit)->reserve)
            PUSH(&problems, left_out(*unit, (*unit)->problem));
    EACH (Program, program, scan->programs)
        if (program->problem && !program->main->problem)
            PUSH(&problems, left_out(program->main, program->problem));
    EACH (String, text, scan->notes)
        note("%s", *text);
    EACH (String, text, problems)
        note("%s", *text);
    return problems.count;
}
