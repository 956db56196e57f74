#include "stages/trace.h"

#include <string.h>

#include "base/path.h"
#include "buildlog/log.h"
#include "stages/link.h"

enum { MOST_TRACED = 3 };

static const char *described(const char *name)
{
    const char *plain = symbols_demangle(STRINGS(name)).items[0];
    if (equal(plain, name))
        return name;
    return format("%s, which is %s", name, plain);
}

static const char *function_of(const char *symbol)
{
    return text_or(symbol_function_name(symbol), symbol);
}

/* A function of the same name under another symbol means that two files disagree about it. */
static const char *trace_near_miss(const Build *build, const Need *need, Strings *lines)
{
    EACH (Unit, unit, build->units) {
        EACH (Symbol, symbol, unit->symbols) {
            if (!symbol_is_defined(symbol) ||
                !equal(function_of(symbol->name), function_of(need->name)))
                continue;
            PUSH(lines, format("offered %s, by %s", described(symbol->name),
                               link_short_name(build, unit->object)));
            if (!starts_with(need->name, "_Z"))
                return "extern-c-missing";
            if (!starts_with(symbol->name, "_Z"))
                return "extern-c-reverse";
            return "signature-differs";
        }
    }
    return NULL;
}

static const char *trace_need(const Build *build, const Need *need, Strings *lines)
{
    PUSH(lines, format("wanted %s, by %s", described(need->name),
                       link_short_name(build, need->needed_by.items[0])));
    if (need->supplier) {
        PUSH(lines, format("offered %s, by %s, in a library that the linker had already passed",
                           need->name, link_short_name(build, need->supplier)));
        return "link-order";
    }
    const char *kind = trace_near_miss(build, need, lines);
    if (kind)
        return kind;
    PUSH(lines, "offered by nothing on the command line");
    if (path_matches(need->name, STRINGS("cuda[A-Z]*", "__cuda*")))
        return "cudart-not-linked";
    if (path_matches(need->name,
                     STRINGS("__cxa_*", "__gxx_*", "_ZSt*", "_ZNSt*", "_Zn[wa]*", "_Zd[la]*")))
        return "libstdcxx-not-linked";
    return "object-missing";
}

Trace trace_link(const Build *build)
{
    Trace trace = {0};
    size_t missing = 0;
    const char *messages = build->link_steps.items[build->link_steps.count - 1].messages;
    Strings words = split(messages, WHITESPACE "`'");
    EACH (Need, need, build->needs) {
        bool is_late = build->recipe.library_first && !need->from_library;
        if (need->supplier && !is_late)
            continue;
        if (!contains(words, need->name))
            continue;
        missing++;
        if (missing > MOST_TRACED)
            continue;
        const char *kind = trace_need(build, need, &trace.lines);
        if (!trace.kind)
            trace.kind = kind;
    }
    if (missing > MOST_TRACED)
        PUSH(&trace.lines, format("and %zu more", missing - MOST_TRACED));
    return trace;
}

const char *trace_kind(const Step *failed, const Trace *trace)
{
    if (trace->kind)
        return trace->kind;
    const char *log = format("%s\n%s", join(failed->command, " "), failed->messages);
    Findings findings = diagnose_bytes(buffer_of(log)).findings;
    if (!findings.count)
        return NULL;
    return findings.items[0].kind;
}
