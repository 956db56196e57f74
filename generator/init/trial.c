/* All the units are compiled once, and the failures are then explained or cured. If a language's
 * compiler is missing or broken, its units become `guessed`, as does a unit that stops at the
 * header of a library that is not installed. A host file that fails is tried as CUDA, if it looks
 * like it. Then come the headers for what CUDA has removed (compat.c), and the remedies in
 * data/init.ini, each a change to one setting, again and again until none helps. Sources from
 * the include folders that are then found to be needed (outside.c) go the same way. Last, the host
 * files that device code calls are tried as CUDA. Each retry of a guess compiles copies of the
 * units, which replace them only if it is kept. */
#include "init/trial.h"

#include <string.h>

#include "base/path.h"
#include "base/process.h"
#include "init/compat.h"
#include "init/compile.h"
#include "init/decisions.h"
#include "init/facts.h"
#include "init/header_advice.h"
#include "init/libraries.h"
#include "init/old_problems.h"
#include "init/outside.h"

/* nvcc takes a second or more for each. */
enum { MOST_CUDA_TRIALS = 200 };

static bool is_pending(const Unit *unit)
{
    return !unit->guessed && !unit->was_stopped && unit->messages;
}

/* Not if it is guessed already, met a limit, or has a problem that no compiler reported. */
static bool can_be_guessed(const Unit *unit)
{
    if (unit->guessed || unit->was_stopped)
        return false;
    return !unit->problem || unit->messages;
}

static void give_up_on(Scan *scan, Language language, const char *why)
{
    size_t count = 0;
    EACH (Unit *, unit, scan->units) {
        if ((*unit)->language == language && can_be_guessed(*unit)) {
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
    if (process_find("nm"))
        return;
    for (Language language = LANGUAGE_C; language < LANGUAGE_COUNT; language++)
        give_up_on(scan, language, "nm was not found");
}

/* Where nothing in a language compiles, the fault may be the compiler's. */
static void check_compiler(const Compiler *compiler, Language language)
{
    size_t failed = 0;
    EACH (Unit *, unit, compiler->scan->units) {
        if (!is_pending(*unit) || (*unit)->language != language)
            continue;
        if (!(*unit)->problem)
            return;
        failed++;
    }
    if (!failed)
        return;
    const char *fault = compiler_fault(compiler, language);
    if (fault)
        give_up_on(compiler->scan, language, format("%s ('gvgen doctor' says why)", fault));
}

static bool says_is_missing(const char *messages, const char *header)
{
    return strstr(messages, format(" %s: No such file", header)) ||
           strstr(messages, format("'%s' file not found", header));
}

/* Returns whether a header that is nowhere is what stopped the unit. */
static bool check_headers(Scan *scan, Unit *unit)
{
    for (File *file = headers_reach(scan, unit); file; file = file->next) {
        EACH (Include, include, file->includes) {
            if (include->target || !says_is_missing(unit->messages, include->name))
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
    EACH (Unit *, unit, scan->units) {
        if (!is_pending(*unit) || !(*unit)->problem)
            continue;
        bool lacks_header = check_headers(scan, *unit);
        if (!lacks_header && unit_is_wanted(*unit))
            PUSH(&units, *unit);
    }
    return units;
}

/* Compiles copies, so that the units stay as they are if the attempt does no good. */
static Units attempt(const Compiler *compiler, const Project *project, Units units, Language as)
{
    Units copies = {0};
    EACH (Unit *, unit, units) {
        Unit *copy = allocate(1, sizeof *copy);
        *copy = **unit;
        if (as != LANGUAGE_NONE)
            copy->language = as;
        PUSH(&copies, copy);
    }
    compile_units(compiler, project, copies);
    return copies;
}

static size_t failures(Units units)
{
    size_t count = 0;
    EACH (Unit *, unit, units)
        count += (*unit)->problem && unit_is_wanted(*unit);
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

static bool defines_any(const Unit *unit, const Map *functions)
{
    EACH (Symbol, symbol, unit->symbols)
        if (symbol->type == 'T' && map_get(functions, symbol->name))
            return true;
    return false;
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
    EACH (Unit *, unit, scan->units)
        if (defines_any(*unit, &wanted))
            PUSH(&units, *unit);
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

/* A section of data/init.ini, ready to try. */
typedef struct {
    const char *section;
    Strings languages;
    Project changed; /* with the remedy's setting */
    Units units; /* those that it affects */
} Remedy;

static bool can_ask(const Unit *unit, const Remedy *remedy, Ini rules)
{
    if (ini_get(rules, remedy->section, "not_in_modules", NULL))
        return !unit->reserve;
    return unit_is_wanted(unit);
}

/* The path of the first unit whose messages ask for the remedy, or NULL. */
static const char *asker(const Remedy *remedy, Ini rules)
{
    EACH (IniEntry, entry, rules) {
        if (!ini_is(entry, remedy->section, "asked_by"))
            continue;
        EACH (Unit *, unit, remedy->units)
            if (can_ask(*unit, remedy, rules) && strstr((*unit)->messages, entry->value))
                return (*unit)->file->path;
    }
    return NULL;
}

static void replace_units(Units units, Units copies)
{
    for (size_t i = 0; i < copies.count; i++)
        *units.items[i] = *copies.items[i];
}

/* Returns the path of the file that asked, or NULL if none did. */
static const char *take_if_asked(const Compiler *compiler, const Remedy *remedy)
{
    const char *path = asker(remedy, compiler->scan->rules);
    if (path)
        replace_units(remedy->units,
                      attempt(compiler, &remedy->changed, remedy->units, LANGUAGE_NONE));
    return path;
}

static const char *first_success(Units units)
{
    EACH (Unit *, unit, units)
        if (!(*unit)->problem)
            return (*unit)->file->path;
    return NULL;
}

/* Returns the path of a file that it cured, or NULL if it is not kept. The files that compile
 * already are tried only once it has cured another. */
static const char *take_if_better(const Compiler *compiler, const Remedy *remedy)
{
    Units failed = affected(curable(compiler->scan), remedy->languages);
    Units copies = attempt(compiler, &remedy->changed, failed, LANGUAGE_NONE);
    const char *path = first_success(copies);
    if (!path)
        return NULL;
    if (failed.count != remedy->units.count)
        copies = attempt(compiler, &remedy->changed, remedy->units, LANGUAGE_NONE);
    if (failures(copies) >= failures(remedy->units))
        return NULL;
    replace_units(remedy->units, copies);
    return path;
}

/* One that a message asks for is simply taken. Any other is kept if fewer files then fail. */
static bool try_remedy(const Compiler *compiler, const char *section)
{
    Scan *scan = compiler->scan;
    if (ini_get(scan->rules, section, "only_if_strict", NULL) && is_on(scan->project->adopted))
        return false;
    const char *key = ini_get(scan->rules, section, "setting", "");
    const char *value = ini_get(scan->rules, section, "value", "");
    if (!setting_would_change(scan, key, value))
        return false;
    Strings languages = ini_words(scan->rules, section, "languages");
    Remedy remedy = {section, languages, project_with(scan->project, key, value),
                     affected(scan->units, languages)};
    const char *path;
    if (ini_get(scan->rules, section, "asked_by", NULL))
        path = take_if_asked(compiler, &remedy);
    else
        path = take_if_better(compiler, &remedy);
    if (!path)
        return false;
    const char *why = format("%s %s", path, ini_paragraph(scan->rules, section, "why"));
    return decide_setting(scan, key, value, why);
}

/* Stops at the first that is kept, and returns whether there was one. */
static bool try_remedies(const Compiler *compiler)
{
    Strings sections = ini_sections_starting(compiler->scan->rules, "remedy ");
    EACH (String, section, sections)
        if (try_remedy(compiler, *section))
            return true;
    return false;
}

/* A host file that it does not cure may have had two reasons to fail. */
static bool try_compat(const Compiler *compiler)
{
    Units units = compat_offer(compiler->scan);
    if (!units.count)
        return false;
    compile_units(compiler, compiler->scan->project, units);
    Units failed = {0};
    EACH (Unit *, unit, units)
        if ((*unit)->problem && !(*unit)->was_stopped)
            PUSH(&failed, *unit);
    try_as_cuda(compiler, failed, "it compiles only as CUDA");
    return true;
}

static void compile_new(const Compiler *compiler, Units all)
{
    Units units = {0};
    EACH (Unit *, unit, all)
        if (!(*unit)->guessed && !(*unit)->problem)
            PUSH(&units, *unit);
    compile_units(compiler, compiler->scan->project, units);
}

/* One cure can bring to light the need for an earlier one. */
static void cure(const Compiler *compiler)
{
    try_as_cuda(compiler, curable(compiler->scan), "it compiles only as CUDA");
    while (try_compat(compiler) || try_remedies(compiler))
        continue;
}

void trial_run(Scan *scan)
{
    check_tools(scan);
    Compiler compiler = compiler_for_scan(scan);
    compile_new(&compiler, scan->units);
    for (Language language = LANGUAGE_C; language < LANGUAGE_COUNT; language++)
        check_compiler(&compiler, language);
    cure(&compiler);
    for (Units more = outside_find(scan); more.count; more = outside_find(scan)) {
        compiler = compiler_for_scan(scan);
        compile_new(&compiler, more);
        cure(&compiler);
    }
    try_as_cuda(&compiler, called_from_device(scan), "device code calls it");
    old_problems_explain(scan);
    curable(scan);
}
