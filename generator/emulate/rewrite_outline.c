/* An entry runs to a semicolon, the end of a function's body, or a brace that opens a scope. Its
 * names are found without knowing the types: each is the last word before a mark that ends a
 * declarator. */
#include "emulate/rewrite_outline.h"

#include <inttypes.h>

#include "base/map.h"
#include "emulate/rewrite_functions.h"

/* Programs often hide these from one of nvcc's passes, by a macro. */
#define QUALIFIERS "__host__ inline __inline__ __noinline__ static __restrict__ __restrict"

static Piece *head_end(const Entry *entry)
{
    return entry->body ? entry->body : entry->last + 1;
}

bool entry_closes(const Entry *entry, const Entry *opener)
{
    return entry->first == opener->last->partner;
}

static bool has_word(const Entry *entry, const char *choices)
{
    return pieces_find(entry->first, head_end(entry), choices) != NULL;
}

/* Returns the last piece of the initializer that `equals` starts. */
static Piece *skip_initializer(Piece *equals, const Piece *end)
{
    Piece *piece = equals;
    while (piece < end && !piece_is_any(piece, ", ; }")) {
        Piece *angle = piece_closing_angle(piece);
        piece = piece_after(angle ? angle : piece);
    }
    return piece - 1;
}

static bool opens_parameters(const Piece *piece)
{
    if (!piece_is(piece, "(") || piece_is_any(piece + 1, "* &"))
        return false;
    return !piece_is(piece - 1, ")");
}

/* The last piece of what starts here and can hold no name; or else the piece itself. The brackets
 * of (*pointer) and of an enum do hold names. */
static Piece *skip_nameless(Piece *piece, const Piece *end, bool is_enum)
{
    Piece *angle = piece_closing_angle(piece);
    if (angle)
        return angle;
    if (piece_is_attribute(piece))
        return piece[1].partner;
    if (piece_is(piece, "="))
        return skip_initializer(piece, end);
    if (is_enum || (piece_is(piece, "(") && !piece_is(piece - 1, ")")))
        return piece;
    return piece_after(piece) - 1;
}

static bool may_be_name(const Piece *piece)
{
    if (piece->type != PIECE_WORD || piece_is_attribute(piece))
        return false;
    return !piece_is_any(piece, "struct class union enum final");
}

static void read_names(Entry *entry)
{
    bool is_enum = has_word(entry, "enum");
    const Piece *name = NULL, *end = head_end(entry);
    for (Piece *piece = entry->first; piece < end; piece = skip_nameless(piece, end, is_enum) + 1) {
        bool is_function = opens_parameters(piece);
        if (is_function)
            entry->parameters = piece;
        if (name && (is_function || piece_is_any(piece, "= , ; : [ ) { }"))) {
            PUSH(&entry->names, piece_text(name));
            name = NULL;
        }
        bool starts_bases = entry->opens_class && piece_is(piece, ":");
        if (is_function || starts_bases)
            return;
        if (may_be_name(piece))
            name = piece;
    }
}

static EntryKind kind_of(const Entry *entry)
{
    if (has_word(entry, "typedef using static_assert"))
        return ENTRY_CONSTANT;
    if (entry->parameters || has_word(entry, "operator"))
        return ENTRY_FUNCTION;
    if (entry->opens_class || piece_is(entry->last, ":"))
        return ENTRY_CONSTANT;
    if (has_word(entry, "enum namespace friend"))
        return ENTRY_CONSTANT;
    bool closes_scope = entry->scope && entry_closes(entry, entry->scope);
    if (closes_scope && has_word(entry->scope, "typedef"))
        return ENTRY_CONSTANT;
    if (closes_scope)
        return entry->names.count ? ENTRY_VARIABLE : ENTRY_CONSTANT;
    if (entry->scope && entry->scope->opens_class && !has_word(entry, "static"))
        return ENTRY_FIELD;
    if (has_word(entry, "const constexpr") && !has_word(entry, "extern"))
        return ENTRY_CONSTANT;
    return ENTRY_VARIABLE;
}

/* A __device__ variable is another than the host's, but a function is the same. */
static const char *key_of(const Entry *entry)
{
    Buffer words = buffer_of(entry->scope ? entry->scope->key : "");
    for (Piece *piece = entry->first; piece < head_end(entry); piece++) {
        bool is_side = entry->kind == ENTRY_FUNCTION && piece_is(piece, "__device__");
        if (piece_is_attribute(piece) && !piece_is_any(piece, "decltype typeof __typeof__"))
            piece = piece[1].partner;
        else if (!is_side && !piece_is_any(piece, QUALIFIERS))
            buffer_printf(&words, " %s", piece_text(piece));
    }
    return format("%016" PRIx64, hash_bytes(buffer_string(&words), words.size));
}

static void describe(Entry *entry)
{
    if (!has_word(entry, "operator static_assert") && !piece_is(entry->last, ":"))
        read_names(entry);
    entry->kind = kind_of(entry);
    entry->key = key_of(entry);
    entry->is_device_only =
        has_word(entry, "__global__ __device__ __constant__ __shared__ __managed__") &&
        !has_word(entry, "__host__");
}

/* A class's closing brace takes with it the names and the semicolon that follow. */
static Piece *end_of_closer(const Entry *entry, const Piece *end)
{
    if (!entry->scope->opens_class)
        return entry->first;
    Piece *semicolon = pieces_find(entry->first + 1, end, "; }");
    return semicolon && piece_is(semicolon, ";") ? semicolon : entry->first;
}

/* Sets where it ends, and returns whether it opens a scope. */
static bool read_extent(Entry *entry, const Piece *end)
{
    if (entry->scope && entry_closes(entry, entry->scope)) {
        entry->last = end_of_closer(entry, end);
        return false;
    }
    const Piece *scope_end = entry->scope ? entry->scope->last->partner : end;
    Piece *piece = entry->first;
    for (; piece < scope_end; piece = piece_after(piece)) {
        entry->last = piece;
        if (piece_is(piece, ";"))
            return false;
        if (piece_is(piece, ":") && piece_is_any(piece - 1, "public private protected"))
            return false;
        if (!piece_is(piece, "{") || !piece->partner)
            continue;
        Opening opening = brace_opens(entry->first, piece);
        if (opening == OPENS_BODY) {
            entry->body = piece;
            entry->last = piece->partner;
            return false;
        }
        if (opening == OPENS_VALUE || pieces_find(entry->first, piece, "enum"))
            continue;
        entry->opens_class = opening == OPENS_CLASS;
        return true;
    }
    entry->last = piece - 1;
    return false;
}

/* A system header's macro can stand anywhere in the user's declaration, but hardly at its end. */
static bool is_own(const Entry *entry)
{
    return !entry->last->origin->is_system && !piece_is(entry->first, ";");
}

Outline outline_of(Pieces pieces)
{
    Outline outline = {0};
    Entry *scope = NULL;
    for (Piece *piece = pieces.first + 1; piece < pieces.last;) {
        Entry *entry = allocate(1, sizeof *entry);
        *entry = (Entry){.first = piece, .scope = scope, .key = ""};
        bool opens_scope = read_extent(entry, pieces.last);
        if (scope && entry_closes(entry, scope))
            scope = scope->scope;
        if (opens_scope)
            scope = entry;
        if (is_own(entry)) {
            describe(entry);
            PUSH(&outline, entry);
        }
        piece = entry->last + 1;
    }
    return outline;
}
