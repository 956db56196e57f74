#include "stages/lesson.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/path.h"
#include "base/screen.h"
#include "buildlog/causes.h"
#include "stages/excerpt.h"
#include "stages/link.h"
#include "stages/trace.h"

typedef struct {
    const Build *build;
    bool stepwise, waits;
} Lesson;

static void pause_for_reader(Lesson *lesson)
{
    if (!lesson->waits)
        return;
    printf("%s",
           styled(stdout, DIM, "-- Enter for the next stage, or q and Enter for all the rest -- "));
    flush_stdout();
    char answer[64];
    lesson->waits = fgets(answer, sizeof answer, stdin) && !is_one_of(*answer, "qQ");
}

static void print_title(const Build *build, const Step *step, bool with_tool)
{
    const char *label = step_text(step->kind, "label");
    screen_line(GREEN,
                format("  %s%s -> %s (%s, %s)", label, with_tool ? format(" (%s)", step->tool) : "",
                       link_short_name(build, step->made), screen_size(disk_size(step->made)),
                       screen_time(step->seconds)));
}

static void print_step(Lesson *lesson, const Unit *unit, const Step *step)
{
    bool by_nvcc = unit->nvcc_command.count > 0;
    print_title(lesson->build, step, by_nvcc);
    if (!by_nvcc || lesson->stepwise)
        screen_command(4, step->command);
    if (!ends_with(step->kind, "-preprocess") || lesson->stepwise)
        screen_paragraph("    ", step_text(step->kind, "about"));
    Strings excerpt = excerpt_of(lesson->build, unit, step, lesson->stepwise ? 8 : 2);
    EACH (String, line, excerpt)
        screen_code(*line);
    screen_quote(4, step->messages, 10);
    pause_for_reader(lesson);
}

static void print_in_depth(Lesson *lesson, const Unit *unit)
{
    putchar('\n');
    screen_line(BOLD, unit->input.path);
    if (unit->nvcc_command.count)
        screen_command(4, unit->nvcc_command);
    EACH (Step, step, unit->steps)
        if (!step->failed)
            print_step(lesson, unit, step);
}

static void print_in_brief(const Unit *unit)
{
    Buffer line = {0};
    double seconds = 0;
    EACH (Step, step, unit->steps) {
        seconds += step->seconds;
        if (!unit->nvcc_command.count ||
            contains(STRINGS("ptx", "cubin", "host-object"), step->kind))
            buffer_printf(&line, " -> %s %s", path_suffix(step->made),
                          screen_size(disk_size(step->made)));
    }
    printf("  %-22s%s (%s)\n", printable(unit->input.path), buffer_string(&line),
           screen_time(seconds));
    EACH (Step, step, unit->steps)
        screen_quote(4, step->messages, 10);
}

/* The files that the user chose; or else main's, or the first, of the host and of the CUDA files.
 */
static bool is_in_depth(const Build *build, const Unit *unit)
{
    EACH (Unit, other, build->units)
        if (other->input.chosen)
            return unit->input.chosen;
    const Unit *best = NULL;
    EACH (Unit, other, build->units)
        if ((other->input.language == LANGUAGE_CUDA) == (unit->input.language == LANGUAGE_CUDA) &&
            (!best || symbols_define(other->symbols, "main")))
            best = other;
    return best == unit;
}

static void print_row(const char *symbol, const char *needer, const char *supplier)
{
    printf("    %-32s %-18s %s\n", printable(symbol), printable(needer), printable(supplier));
}

static void print_need(const Build *build, const Need *need, size_t others)
{
    const char *needer = link_short_name(build, need->needed_by.items[0]);
    if (need->needed_by.count > 1)
        needer = format("%s +%zu", needer, need->needed_by.count - 1);
    const char *name = others ? format("%s (+%zu)", need->name, others) : need->name;
    if (!equal(need->name, need->plain))
        name = format("%s = %s", name, need->plain);
    if (strlen(name) > 32)
        screen_line(RESET, format("    %s", name));
    print_row(strlen(name) > 32 ? "" : name, needer,
              need->supplier ? link_short_name(build, need->supplier) : "nothing here");
}

static bool same_supplier(const Need *a, const Need *b)
{
    return a->supplier && b->supplier ? equal(a->supplier, b->supplier)
                                      : a->supplier == b->supplier;
}

/* A row for each supplier, with the count of its other symbols; or with `all`, for each symbol. */
static void print_needs(const Build *build, bool all)
{
    if (build->needs.count)
        print_row("SYMBOL", "NEEDED BY", "SUPPLIED BY");
    for (int from_library = 0; from_library < 2; from_library++) {
        EACH (Need, need, build->needs) {
            size_t others = 0;
            bool is_first = true;
            EACH (Need, other, build->needs) {
                others += other != need && same_supplier(need, other);
                is_first = is_first && !(other < need && same_supplier(need, other));
            }
            if (need->from_library == from_library && (all || is_first))
                print_need(build, need, all ? 0 : others);
        }
    }
}

/* One mangled name beside one plain name from the same file shows what extern "C" is for. */
static void print_mangling(const Build *build)
{
    EACH (Unit, unit, build->units) {
        const char *plain = NULL, *mangled = NULL;
        EACH (Symbol, symbol, unit->symbols) {
            if (symbol->type == 'T' && !mangled && starts_with(symbol->name, "_Z"))
                mangled = symbol->name;
            if (symbol->type == 'T' && !plain && *symbol->name != '_' &&
                !equal(symbol->name, "main"))
                plain = symbol->name;
        }
        if (!mangled)
            continue;
        screen_paragraph(
            "    ",
            format("%s is C++, which mangles names%s:", link_short_name(build, unit->object),
                   plain ? format("; extern \"C\" keeps %s plain", plain) : ""));
        screen_code(format("%s = %s", mangled, symbols_demangle(STRINGS(mangled)).items[0]));
        return;
    }
}

static void print_link(Lesson *lesson)
{
    enum { FEW = 12 };
    const Build *build = lesson->build;
    putchar('\n');
    screen_line(BOLD, "All the objects");
    if (build->why_not_linked)
        screen_paragraph("    ", build->why_not_linked);
    EACH (Step, step, build->link_steps) {
        print_title(build, step, false);
        screen_command(4, step->command);
        screen_paragraph("    ", step_text(step->kind, "about"));
        screen_quote(4, step->messages, 10);
    }
    print_needs(build, lesson->stepwise || build->needs.count <= FEW);
    print_mangling(build);
}

void lesson_print_failure(const Build *build, const char *kind)
{
    const Unit *unit;
    const Step *step = build_failure(build, &unit);
    putchar('\n');
    screen_line(RED, format("The %s stage failed%s", step_text(step->kind, "stage"),
                            unit ? format(" on %s", unit->input.path) : ""));
    screen_command(2, unit && unit->nvcc_command.count ? unit->nvcc_command : step->command);
    screen_quote(2, step->messages, unit ? 20 : 8);

    Trace trace = equal(step->kind, "link") ? trace_link(build) : (Trace){0};
    if (trace.lines.count)
        putchar('\n');
    EACH (String, line, trace.lines)
        screen_paragraph(format("  %-8s", split(*line, " ").items[0]), strchr(*line, ' '));
    kind = kind ? kind : trace_kind(step, &trace);
    putchar('\n');
    screen_paragraph("Why: ", kind ? cause_of(kind) : step_text(step->kind, "failure"));
    if (kind)
        screen_paragraph("Fix: ", fix_of(kind));
}

void lesson_print(const Build *build, bool stepwise)
{
    Lesson lesson = {build, stepwise, stepwise && isatty(STDIN_FILENO) && isatty(STDOUT_FILENO)};
    const Unit *failing;
    if (build_failure(build, &failing)) {
        EACH (Unit, unit, build->units)
            if (unit->symbols.count)
                print_in_brief(unit);
        lesson_print_failure(build, NULL);
        return;
    }
    size_t brief = 0;
    EACH (Unit, unit, build->units)
        if (is_in_depth(build, unit))
            print_in_depth(&lesson, unit);
    EACH (Unit, unit, build->units) {
        if (is_in_depth(build, unit))
            continue;
        if (!brief++)
            printf("\n%s\n", styled(stdout, BOLD, "The other files go the same way"));
        print_in_brief(unit);
    }
    if (brief)
        pause_for_reader(&lesson);
    print_link(&lesson);
}
