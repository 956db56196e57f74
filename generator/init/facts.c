#include "init/facts.h"

#include <string.h>

#include "base/disk.h"
#include "base/path.h"
#include "source/lexer.h"

#define LARGEST_SOURCE (16 * MEGABYTE)

/* A declaration at file scope, so far. */
typedef struct {
    const Token *function;
    size_t words;
    bool local, is_extern, is_type, weak, device, kernel, has_value, qualified, in_initialisers;
} Statement;

typedef struct {
    Scan *scan;
    File *file;
    Statement statement;
    bool in_device_function;
} Reader;

const Word *word_find(Words words, const char *name)
{
    EACH (Word, word, words)
        if (equal(word->name, name))
            return word;
    return NULL;
}

const char *place_in(const File *file, size_t line)
{
    return line ? format("%s:%zu", file->path, line) : file->path;
}

static bool is_among(const Token *token, const char *spaced_words)
{
    size_t length = strlen(token->text);
    for (const char *at = spaced_words;
         token->type == TOKEN_WORD && (at = strstr(at + 1, token->text));)
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

static void add_use(Reader *reader, const Token *token, const Token *next)
{
    typedef struct {
        const File *file;
        size_t index;
    } LastUse;
    static Map last_uses;
    LastUse *last = map_make(&last_uses, token->text, sizeof *last);
    Words *uses = &reader->file->uses;
    if (last->file != reader->file) {
        *last = (LastUse){reader->file, uses->count};
        PUSH(uses, (Word){token->text, token->line, .called = false});
    }
    if (token_is(next, "(") || token_is(next, "<<<") || token_is(next, "<"))
        uses->items[last->index].called = true;
}

static void define(Reader *reader, const Token *name, bool weak)
{
    const Statement *statement = &reader->statement;
    PUSH(&reader->file->definitions,
         (Word){name->text, name->line, .local = statement->local, .weak = weak || statement->weak,
                .device = statement->device, .kernel = statement->kernel,
                .conditional = name->conditional});
}

static void read_word(Statement *statement, const Token *token)
{
    statement->words += !is_among(token, " struct class enum union ");
    statement->local = statement->local || token_is(token, "static");
    statement->is_extern = statement->is_extern || token_is(token, "extern");
    statement->is_type = statement->is_type || is_among(token, " typedef using namespace ");
    statement->weak =
        statement->weak || is_among(token, " template inline __forceinline__ constexpr ");
    statement->kernel = statement->kernel || token_is(token, "__global__");
    statement->device =
        statement->device || is_among(token, " __device__ __constant__ __managed__ __global__ ");
}

static void open_body(Reader *reader)
{
    const Statement *statement = &reader->statement;
    const Token *name = statement->function;
    reader->in_device_function = name && statement->device;
    if (name && !statement->has_value)
        define(reader, name, statement->qualified);
    if (!statement->has_value)
        reader->statement = (Statement){0};
}

static void read_mark(Reader *reader, const Token *token, const Token *previous)
{
    Statement *statement = &reader->statement;
    char mark = *token->text;
    bool names = previous->type == TOKEN_WORD && !previous->in_directive && !statement->has_value &&
                 !statement->is_type;
    if (mark == '(' && names && !statement->in_initialisers &&
        !is_among(previous, " __attribute__ __launch_bounds__ __declspec __align__ alignas "
                            "decltype noexcept throw "))
        statement->function = previous;
    statement->qualified = statement->qualified || (mark == ':' && !statement->function);
    if (mark == ':' && token_is(previous, ")"))
        statement->in_initialisers = true;
    if (is_one_of(mark, "=[,;") && names && !statement->function && statement->words > 1 &&
        !statement->weak) {
        if (statement->is_extern && mark != '=')
            map_add(&reader->scan->declared, previous->text);
        else
            define(reader, previous, false);
    }
    if (mark == ';' && statement->function && !statement->local)
        map_add(&reader->scan->declared, statement->function->text);
    statement->has_value =
        statement->has_value || (mark == '=' && !statement->weak && !statement->function);
    if (mark == '{')
        open_body(reader);
    if (mark == ';')
        *statement = (Statement){0};
}

static void note_first(size_t *line, const Token *token)
{
    *line = *line ? *line : token->line;
}

static void note_kernel_syntax(Reader *reader, const Token *token, const Token *previous)
{
    File *file = reader->file;
    bool is_launch = token_is(token, "<<<") && !token_is(previous, "operator");
    if (!is_launch && !token_is(token, "__global__") && !token_is(token, "__device__"))
        return;
    file->mentions_kernels = true;
    if (token->conditional || token->in_directive)
        return;
    if (!word_find(file->definitions, token->text))
        note_first(&file->kernel_line, token);
    if (is_launch)
        note_first(reader->in_device_function ? &file->device_launch_line : &file->launch_line,
                   token);
}

static void read_string(Reader *reader, const Token *token, const Token *previous)
{
    const char *suffix = path_suffix(token->text);
    if (token_is(previous, "extern") && equal(token->text, "C"))
        reader->file->has_extern_c = true;
    if (!equal(suffix, ".cu") && !equal(suffix, ".ptx") && !equal(suffix, ".cubin") &&
        !equal(suffix, ".fatbin"))
        return;
    char *where =
        format("%s names %s", place_in(reader->file, token->line), path_name(token->text));
    map_put(&reader->scan->named_files, path_stem(token->text), where);
    map_put(&reader->scan->named_files, path_join(reader->file->folder, path_stem(token->text)),
            where);
}

static void read_token(Reader *reader, const Token *token, const Token *previous, const Token *next)
{
    File *file = reader->file;
    bool at_file_scope = !token->depth && !token->in_directive;
    note_kernel_syntax(reader, token, previous);
    if (token->type == TOKEN_INCLUDE || token->type == TOKEN_SYSTEM_INCLUDE) {
        PUSH(&file->includes, (Include){token->text, token->line, token->type == TOKEN_INCLUDE,
                                        .conditional = token->conditional});
    } else if (token->type == TOKEN_DEFINE) {
        PUSH(&file->definitions, (Word){token->text, token->line, .local = true});
    } else if (token->type == TOKEN_STRING) {
        read_string(reader, token, previous);
    } else if (token->type == TOKEN_WORD) {
        if (token->in_directive && token_is(token, "omp"))
            note_first(&file->openmp_line, token);
        file->has_constructor =
            file->has_constructor || (token_is(token, "constructor") && token_is(previous, "("));
        if (!at_file_scope || reader->statement.has_value)
            add_use(reader, token, next);
        else
            read_word(&reader->statement, token);
    } else if (at_file_scope) {
        read_mark(reader, token, previous);
    }
}

void facts_take(Scan *scan, File *file, const char *text)
{
    Tokens tokens = lex(text);
    Reader reader = {scan, .file = file};
    const Token edge = {TOKEN_MARK, .text = ";"};
    for (size_t i = 0; i < tokens.count; i++)
        read_token(&reader, &tokens.items[i], i ? &tokens.items[i - 1] : &edge,
                   i + 1 < tokens.count ? &tokens.items[i + 1] : &edge);
}

void facts_read(Scan *scan, File *file)
{
    if (file->was_read)
        return;
    file->was_read = true;
    const char *path = path_join(scan->root, file->path);
    facts_take(scan, file, disk_size(path) > LARGEST_SOURCE ? "" : disk_text(path));
}
