/* A step's "view" in data/stages.ini says how its file is read. In preprocessed text, the line
 * markers say which lines are the source file's, and the rest are only counted. In assembly and
 * PTX, .file and .loc tie each instruction to a source line, and debugging data is dropped. Binary
 * files are shown through something else: an object by its symbols, a cubin by ptxas's report and
 * cuobjdump, and a fatbin by the command that made it. */
#include "stages/listing.h"

#include <stdlib.h>
#include <string.h>

#include "base/disk.h"
#include "base/path.h"
#include "stages/cuda.h"

static void add_remark(Listing *listing, const char *text)
{
    PUSH(listing, (Line){text, 0, true});
}

static Listing plain_listing(const char *text)
{
    Listing listing = {0};
    Strings lines = split_lines(text);
    EACH (String, line, lines)
        PUSH(&listing, (Line){*line, 0, false});
    return listing;
}

Listing listing_of_source(const Unit *unit)
{
    Listing listing = plain_listing(disk_text(unit->input.path));
    for (size_t i = 0; i < listing.count; i++)
        listing.items[i].source_line = i + 1;
    return listing;
}

/* Compilers write a path's bytes above 127 as octal escapes. */
static const char *quoted_path(const char *line)
{
    const char *quote = strchr(line, '"');
    if (!quote)
        return "";
    Buffer path = {0};
    for (const char *c = quote + 1; *c && *c != '"'; c++) {
        if (*c == '\\' && strspn(c + 1, "01234567") >= 3) {
            buffer_char(&path, (char)strtol(substring(c + 1, 3), NULL, 8));
            c += 3;
        } else {
            if (*c == '\\' && c[1])
                c++;
            buffer_char(&path, *c);
        }
    }
    return buffer_string(&path);
}

static bool is_source(const Unit *unit, const char *path)
{
    const char *source = path_clean(unit->input.path);
    path = path_clean(path);
    if (equal(path, source))
        return true;
    return *path == '/' && equal(path, disk_resolve(source));
}

typedef struct {
    Listing listing;
    bool in_source;
    size_t line, skipped;
    int disabled; /* cudafe++ leaves each kernel's body behind, inside #if 0 */
} Reader;

static void note_skipped(Reader *reader)
{
    if (reader->skipped)
        add_remark(&reader->listing, format("%zu lines from headers", reader->skipped));
    reader->skipped = 0;
}

/* A macro from a system header is set off on lines of its own; they are joined up again. */
static void add_expanded(Reader *reader, const char *text)
{
    note_skipped(reader);
    Line *last = reader->listing.count ? &reader->listing.items[reader->listing.count - 1] : NULL;
    if (last && last->source_line == reader->line)
        last->text = format("%s%s", last->text, text + strspn(text, " "));
    else
        PUSH(&reader->listing, (Line){text, reader->line, false});
}

static void read_expanded(Reader *reader, const char *line)
{
    if (!line[strspn(line, " \t")])
        return;
    bool disables = equal(line, "#if 0");
    if (disables)
        reader->disabled++;
    if (!reader->in_source)
        reader->skipped++;
    else if (disables)
        add_remark(&reader->listing, "device code, switched off in the host's copy");
    else if (!reader->disabled)
        add_expanded(reader, line);
    if (reader->disabled && equal(line, "#endif"))
        reader->disabled--;
}

/* Follows the line markers, such as: # 12 "src/main.c" */
static Listing preprocessed(const Unit *unit, const char *text)
{
    Reader reader = {0};
    Strings lines = split_lines(text);
    EACH (String, each, lines) {
        const char *line = *each;
        if (starts_with(line, "# ") && is_digit(line[2])) {
            reader.line = strtoul(line + 2, NULL, 10);
            if (strchr(line, '"'))
                reader.in_source = is_source(unit, quoted_path(line));
            continue;
        }
        read_expanded(&reader, line);
        reader.line++;
    }
    note_skipped(&reader);
    return reader.listing;
}

/* The numbers that .file gives to the source. In PTX these come last. */
static Strings file_numbers(const Unit *unit, Strings lines)
{
    Strings numbers = {0};
    EACH (String, line, lines) {
        if (!starts_with(*line + strspn(*line, " \t"), ".file"))
            continue;
        Strings words = shell_split(*line);
        for (size_t i = 2; i < words.count; i++)
            if (is_source(unit, words.items[i]) || is_source(unit, quoted_path(*line)))
                PUSH(&numbers, words.items[1]);
    }
    return numbers;
}

/* Inlined PTX names its call site too: .loc 2 90 3, function_name X, inlined_at 1 14 5 */
static size_t located_line(Strings numbers, const char *line, size_t previous)
{
    Strings words = split(line, " \t,");
    if (words.count > 2 && contains(numbers, words.items[1]))
        return strtoul(words.items[2], NULL, 10);
    if (strstr(line, "inlined_at"))
        return previous;
    return 0;
}

static bool starts_section(const char *line)
{
    return starts_with(line, ".section") || starts_with(line, ".text") ||
           starts_with(line, ".data");
}

static bool names_debug_data(const char *line)
{
    return strstr(line, ".debug_") || strstr(line, ".note") || strstr(line, ".gcc_except");
}

/* Assembly or PTX, without the directives and labels that only debuggers read. */
static Listing instructions(const Unit *unit, const char *text)
{
    Strings lines = split_lines(text);
    Strings numbers = file_numbers(unit, lines);
    Strings noise = STRINGS(".cfi_*", ".file*", ".p2align*", ".align*", ".ident*", ".size*",
                            ".LF[BE]*", ".LB[BEI]*", ".LV[LU]*", ".L*text*:", ".Ltmp*", ".Lfunc_*",
                            ".LCOLD*", ".LHOT*", ".LEH*", "//*", "#*", "");
    Listing listing = {0};
    size_t source_line = 0;
    bool in_debug_data = false;
    EACH (String, each, lines) {
        const char *line = *each + strspn(*each, " \t");
        if (starts_section(line))
            in_debug_data = names_debug_data(line);
        if (starts_with(line, ".loc") && is_one_of(line[4], " \t")) {
            source_line = located_line(numbers, line, source_line);
        } else if (!in_debug_data && !path_matches(line, noise)) {
            bool is_instruction = line > *each && *line != '.';
            PUSH(&listing, (Line){*each, is_instruction ? source_line : 0, false});
        }
    }
    return listing;
}

static Listing symbol_listing(const Unit *unit)
{
    Listing listing = {0};
    add_remark(&listing, "T is code that this file offers; U is a symbol that it needs");
    EACH (Symbol, symbol, unit->symbols)
        if (symbol_is_defined(symbol))
            PUSH(&listing, (Line){format("%c %s", symbol->type, symbol->name), 0, false});
    EACH (Symbol, symbol, unit->symbols)
        if (symbol_is_needed(symbol))
            PUSH(&listing, (Line){format("U %s", symbol->name), 0, false});
    return listing;
}

/* A function's heading, or the instruction between an address and a semicolon; else NULL. */
static const char *shown_sass(const char *line)
{
    if (strstr(line, "Function :"))
        return trim(line);
    const char *start = strstr(line, "*/");
    const char *end = strchr(line, ';');
    if (!start || !end || end < start)
        return NULL;
    if (strstr(line, " NOP"))
        return NULL;
    return format("    %s", trim(substring(start + 2, (size_t)(end - start - 2))));
}

static Listing machine_code(const Build *build, const Unit *unit, const Step *step)
{
    Listing listing = plain_listing(unit->ptxas_report);
    const char *sass = cuda_disassemble(&build->recipe, step->made);
    if (!sass) {
        add_remark(&listing, "to see the SASS, install this toolkit's cuobjdump");
        return listing;
    }
    add_remark(&listing, "the machine code (SASS), from cuobjdump");
    Strings lines = split_lines(sass);
    EACH (String, line, lines) {
        const char *text = shown_sass(*line);
        if (text)
            PUSH(&listing, (Line){text, 0, false});
    }
    return listing;
}

static Listing fatbin_contents(const Step *step)
{
    Listing listing = {0};
    EACH (String, word, step->command) {
        const char *file = strstr(*word, "file=");
        if (!starts_with(*word, "--image") || !file)
            continue;
        const char *what = ends_with(file, ".ptx") ? "PTX" : "machine code";
        const char *name = path_name(file + strlen("file="));
        PUSH(&listing, (Line){format("%s: %s", what, name), 0, false});
    }
    return listing;
}

Listing listing_of_step(const Build *build, const Unit *unit, const Step *step)
{
    if (step->failed)
        return (Listing){0};
    const char *view = step_text(step->kind, "view");
    if (equal(view, "preprocessed"))
        return preprocessed(unit, disk_text(step->made));
    if (equal(view, "instructions"))
        return instructions(unit, disk_text(step->made));
    if (equal(view, "symbols"))
        return symbol_listing(unit);
    if (equal(view, "machine-code"))
        return machine_code(build, unit, step);
    if (equal(view, "fatbin"))
        return fatbin_contents(step);
    return (Listing){0};
}
