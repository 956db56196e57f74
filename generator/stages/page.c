#include "stages/page.h"

#include <string.h>

#include "base/disk.h"
#include "base/embedded.h"
#include "base/screen.h"
#include "buildlog/causes.h"
#include "stages/link.h"
#include "stages/listing.h"
#include "stages/trace.h"
#include "template/json.h"
#include "template/mustache.h"

enum { MOST_LINES = 5000, LONGEST_LINE = 600 };

/* Each line is [text, source line], and a remark's source line is true. */
static Value *describe_lines(Listing listing)
{
    if (listing.count > MOST_LINES) {
        listing.items[MOST_LINES] =
            (Line){format("%zu more lines", listing.count - MOST_LINES), 0, true};
        listing.count = MOST_LINES + 1;
    }
    Value *lines = value_list();
    EACH (Line, line, listing) {
        Value *pair = value_list();
        value_append(pair, value_text(shorten(line->text, LONGEST_LINE)));
        if (line->is_remark)
            value_append(pair, value_flag(true));
        else
            value_append(pair, value_number(line->source_line));
        value_append(lines, pair);
    }
    return lines;
}

static Value *describe_step(const Build *build, const Step *step, Listing listing)
{
    Value *file = value_record();
    value_set_text(file, "kind", step->kind);
    value_set_text(file, "name", link_short_name(build, step->made));
    value_set_text(file, "label", step_text(step->kind, "label"));
    value_set_text(file, "about", step_text(step->kind, step->failed ? "failure" : "about"));
    value_set_text(file, "view", step_text(step->kind, "view"));
    value_set_text(file, "command", shell_line(step->command));
    value_set_text(file, "size", screen_size(disk_size(step->made)));
    value_set_text(file, "time", screen_time(step->seconds));
    value_set_text(file, "messages", shorten(step->messages, 20000));
    value_set_flag(file, "failed", step->failed);
    value_set(file, "lines", describe_lines(listing));
    return file;
}

static Value *describe_unit(const Build *build, const Unit *unit)
{
    Value *source = value_record();
    value_set_text(source, "kind", "source");
    value_set_text(source, "name", unit->input.path);
    value_set_text(source, "size", screen_size(disk_size(unit->input.path)));
    value_set_text(source, "command", shell_line(unit->nvcc_command));
    value_set(source, "lines", describe_lines(listing_of_source(unit)));
    Value *files = value_list();
    value_append(files, source);
    EACH (Step, step, unit->steps)
        value_append(files, describe_step(build, step, listing_of_step(build, unit, step)));
    return files;
}

static Value *describe_symbol(const Build *build, const Need *need)
{
    Value *needers = value_list();
    EACH (String, object, need->needed_by)
        value_append(needers, value_text(link_short_name(build, *object)));
    Value *symbol = value_record();
    value_set_text(symbol, "name", need->name);
    value_set_text(symbol, "plain", need->plain);
    value_set(symbol, "neededBy", needers);
    value_set_text(symbol, "supplier",
                   need->supplier ? link_short_name(build, need->supplier) : "");
    value_set_flag(symbol, "fromLibrary", need->from_library);
    return symbol;
}

/* What the objects need, and then the functions that they offer and no other object calls. */
static Value *describe_symbols(const Build *build)
{
    Value *symbols = value_list();
    Strings needed = {0}, names = {0}, objects = {0};
    EACH (Need, need, build->needs) {
        value_append(symbols, describe_symbol(build, need));
        PUSH(&needed, need->name);
    }
    EACH (Unit, unit, build->units) {
        EACH (Symbol, symbol, unit->symbols) {
            if (symbol->type == 'T' && !contains(needed, symbol->name)) {
                PUSH(&names, symbol->name);
                PUSH(&objects, unit->object);
            }
        }
    }
    Strings plain = symbols_demangle(names);
    for (size_t i = 0; i < names.count; i++)
        value_append(symbols, describe_symbol(build, &(Need){names.items[i], plain.items[i],
                                                             .supplier = objects.items[i]}));
    return symbols;
}

static Strings remarks_on(const Build *build)
{
    Strings remarks = {0};
    if (build->recipe.left_out.count)
        PUSH(&remarks, format("Left out, since %s: %s.", build->recipe.why_left_out,
                              join(build->recipe.left_out, ", ")));
    if (build->why_not_linked)
        PUSH(&remarks, build->why_not_linked);
    const Unit *unit;
    const Step *failure = build_failure(build, &unit);
    if (!failure)
        return remarks;
    PUSH(&remarks, format("The %s stage failed.", step_text(failure->kind, "stage")));
    Trace trace = {0};
    if (equal(failure->kind, "link"))
        trace = trace_link(build);
    push_all(&remarks, trace.lines);
    const char *kind = trace_kind(failure, &trace);
    if (kind)
        push_all(&remarks, STRINGS(cause_of(kind), fix_of(kind)));
    return remarks;
}

Buffer page_render(const Build *build)
{
    Value *units = value_list();
    EACH (Unit, unit, build->units)
        value_append(units, describe_unit(build, unit));
    Value *link = value_list();
    EACH (Step, step, build->link_steps)
        value_append(link, describe_step(build, step, (Listing){0}));
    Value *data = value_record();
    value_set_text(data, "program", build->recipe.program);
    value_set(data, "units", units);
    value_set(data, "link", link);
    value_set(data, "symbols", describe_symbols(build));
    value_set(data, "remarks", value_strings(remarks_on(build)));

    /* With no < in it, the data cannot end its <script> element. */
    Value *parts = value_record();
    value_set_text(parts, "data", replace_all(json_of(data), "<", "\\u003c"));
    value_set_text(parts, "style", embedded_text("generator/data/page/style.css"));
    value_set_text(parts, "script", embedded_text("generator/data/page/script.js"));
    const char *frame = "generator/data/page/page.html";
    return mustache_render(frame, embedded_text(frame), parts, (Partials){0});
}

bool page_is_ours(const char *text)
{
    return starts_with(text, "<!DOCTYPE html>") &&
           find_line(text, "<meta name=\"generator\" content=\"gvgen stages\">");
}
