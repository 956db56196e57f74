#include "init/trial.h"

#include <string.h>

#include "base/path.h"
#include "base/process.h"
#include "init/compile.h"
#include "init/decisions.h"
#include "init/facts.h"
#include "init/libraries.h"

/* nvcc takes a second or more for each. */
enum { MOST_CUDA_TRIALS = 200 };

static bool is_pending(const Unit *unit)
{
    return !unit->guessed && !unit->was_stopped && unit->messages;
}

static void give_up_on(Scan *scan, Language language, const char *why)
{
    size_t count = 0;
    EACH (Unit *, unit, scan->units) {
        if ((*unit)->language == language && !(*unit)->guessed && !(*unit)->was_stopped &&
            (!(*unit)->problem || (*unit)->messages)) {
            (*unit)->guessed = true;
            (*unit)->problem = NULL;
            count++;
        }
    }
    if (count)
        PUSH(&scan->notes,
             format("%s, so the answer for %s is a best guess from the text", why,
                    counted(count, language == LANGUAGE_CUDA ? "CUDA file" : "host file")));
}

static void check_tools(Scan *scan)
{
    size_t cuda_files = 0;
    EACH (Unit *, unit, scan->units)
        cuda_files += (*unit)->language == LANGUAGE_CUDA;
    if (!scan->toolkit.path)
        give_up_on(scan, LANGUAGE_CUDA, "there is no nvcc that runs");
    if (cuda_files > MOST_CUDA_TRIALS)
        give_up_on(scan, LANGUAGE_CUDA,
                   format("nvcc would take too long for over %d files", MOST_CUDA_TRIALS));
    for (Language language = LANGUAGE_C; language < LANGUAGE_COUNT && !process_find("nm");
         language++)
        give_up_on(scan, language, "nm was not found");
}

/* Where nothing in a language compiles, the fault may be the compiler's. */
static void check_compiler(const Compiler *compiler, Language language)
{
    size_t tried = 0, failed = 0;
    EACH (Unit *, unit, compiler->scan->units) {
        tried += is_pending(*unit) && (*unit)->language == language;
        failed += is_pending(*unit) && (*unit)->language == language && (*unit)->problem;
    }
    const char *fault = tried && failed == tried ? compiler_fault(compiler, language) : NULL;
    if (fault)
        give_up_on(compiler->scan, language, format("%s ('gvgen doctor' says why)", fault));
}

/* Returns whether a header that is nowhere is what stopped the unit. */
static bool check_headers(Scan *scan, Unit *unit)
{
    for (File *file = headers_reach(scan, unit); file; file = file->next) {
        EACH (Include, include, file->includes) {
            if (include->target ||
                (!strstr(unit->messages, format(" %s: No such file", include->name)) &&
                 !strstr(unit->messages, format("'%s' file not found", include->name))))
                continue;
            bool is_cudas = header_is_cudas(scan, include->name);
            if (library_has_header(include->name) || (is_cudas && !scan->toolkit.path)) {
                unit->guessed = true;
                unit->problem = NULL;
                push_unique(&scan->notes,
                            format("%s is not installed here, so the answer for the files that "
                                   "include it is a best guess from the text",
                                   include->name));
                return true;
            }
            unit->problem = header_missing(scan, file, include);
            return !is_cudas || unit->language == LANGUAGE_CUDA;
        }
    }
    return false;
}

static Units curable(Scan *scan)
{
    Units units = {0};
    EACH (Unit *, unit, scan->units)
        if (is_pending(*unit) && (*unit)->problem && !check_headers(scan, *unit) &&
            !(*unit)->reserve)
            PUSH(&units, *unit);
    return units;
}

/* Compiles copies, so that the units stay as they are if the attempt does no good. */
static Units attempt(const Compiler *compiler, const Project *project, Units units, Language as)
{
    Units copies = {0};
    EACH (Unit *, unit, units) {
        Unit *copy = allocate(1, sizeof *copy);
        *copy = **unit;
        copy->language = as ? as : copy->language;
        PUSH(&copies, copy);
    }
    compile_units(compiler, project, copies);
    return copies;
}

static size_t failures(Units units)
{
    size_t count = 0;
    EACH (Unit *, unit, units)
        count += (*unit)->problem && !(*unit)->reserve;
    return count;
}

static bool may_be_cuda(Scan *scan, const Unit *unit)
{
    for (File *file = headers_reach(scan, unit); file; file = file->next) {
        if (file->mentions_kernels)
            return true;
        EACH (Include, include, file->includes)
            if (!include->target && header_is_cudas(scan, include->name))
                return true;
    }
    return false;
}

static void try_as_cuda(const Compiler *compiler, Units candidates, const char *why)
{
    Scan *scan = compiler->scan;
    Units units = {0};
    EACH (Unit *, unit, candidates)
        if (scan->toolkit.path && (*unit)->language != LANGUAGE_CUDA && may_be_cuda(scan, *unit))
            PUSH(&units, *unit);
    Units copies = attempt(compiler, scan->project, units, LANGUAGE_CUDA);
    for (size_t i = 0; i < units.count; i++) {
        if (!copies.items[i]->problem) {
            *units.items[i] = *copies.items[i];
            units.items[i]->why_cuda = why;
        }
    }
}

/* Such a file has __host__ __device__ behind a macro, so the host compiler takes it too. */
static Units called_from_device(const Scan *scan)
{
    Map wanted = {0};
    Units units = {0};
    EACH (Unit *, unit, scan->units)
        EACH (Symbol, symbol, (*unit)->symbols)
            if (symbol_is_needed(symbol) && starts_with(symbol->name, DEVICE_SYMBOL))
                map_add(&wanted, symbol->name + strlen(DEVICE_SYMBOL));
    EACH (Unit *, unit, scan->units) {
        bool is_called = false;
        EACH (Symbol, symbol, (*unit)->symbols)
            is_called = is_called || (symbol->type == 'T' && map_get(&wanted, symbol->name));
        if (is_called)
            PUSH(&units, *unit);
    }
    return units;
}

static Units affected(Units units, Strings languages)
{
    Units some = {0};
    EACH (Unit *, unit, units)
        if (is_pending(*unit) && contains(languages, language_name((*unit)->language)))
            PUSH(&some, *unit);
    return some;
}

static const char *asker(Units units, const char *remedy, Ini rules)
{
    EACH (IniEntry, entry, rules)
        for (size_t i = 0; ini_is(entry, remedy, "asked_by") && i < units.count; i++)
            if (!units.items[i]->reserve && strstr(units.items[i]->messages, entry->value))
                return units.items[i]->file->path;
    return NULL;
}

/* One that a message asks for is simply taken. Any other is kept if fewer files then fail. */
static bool try_remedy(const Compiler *compiler, const char *remedy)
{
    Scan *scan = compiler->scan;
    const char *key = ini_get(scan->rules, remedy, "setting", ""),
               *value = ini_get(scan->rules, remedy, "value", "");
    Strings languages = ini_words(scan->rules, remedy, "languages");
    Units all = affected(scan->units, languages), after = {0};
    Project changed = project_with(scan->project, key, value);
    const char *path = asker(all, remedy, scan->rules);
    if (!setting_would_change(scan, key, value))
        return false;
    if (!ini_get(scan->rules, remedy, "asked_by", NULL)) {
        Units failed = affected(curable(scan), languages),
              retried = attempt(compiler, &changed, failed, LANGUAGE_NONE);
        EACH (Unit *, unit, retried)
            path = path || (*unit)->problem ? path : (*unit)->file->path;
        if (path)
            after = all.count == failed.count ? retried
                                              : attempt(compiler, &changed, all, LANGUAGE_NONE);
        path = failures(after) < failures(all) ? path : NULL;
    } else if (path) {
        after = attempt(compiler, &changed, all, LANGUAGE_NONE);
    }
    for (size_t i = 0; path && i < after.count; i++)
        *all.items[i] = *after.items[i];
    return path && decide_setting(scan, key, value,
                                  format("%s %s", path, ini_paragraph(scan->rules, remedy, "why")));
}

void trial_run(Scan *scan)
{
    check_tools(scan);
    Compiler compiler = compiler_for_scan(scan);
    Units units = {0};
    EACH (Unit *, unit, scan->units)
        if (!(*unit)->guessed && !(*unit)->problem)
            PUSH(&units, *unit);
    compile_units(&compiler, scan->project, units);
    for (Language language = LANGUAGE_C; language < LANGUAGE_COUNT; language++)
        check_compiler(&compiler, language);
    try_as_cuda(&compiler, curable(scan), "it compiles only as CUDA");

    /* One remedy can bring to light the need for an earlier one. */
    Strings sections = ini_sections(scan->rules);
    for (bool again = true; again;) {
        again = false;
        EACH (String, section, sections)
            again = again || (starts_with(*section, "remedy ") && try_remedy(&compiler, *section));
    }
    try_as_cuda(&compiler, called_from_device(scan), "device code calls it");
    curable(scan);
}
