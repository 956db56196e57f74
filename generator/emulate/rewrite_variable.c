/* Each variable is followed by a gvgen::Variable, which tells the runtime where it is. A checked
 * run also leaves unused room on each side, so that an overrun never lands in a neighbour.
 *
 * A shared variable's declaration is made a typedef, from which its storage is then declared: for
 * each worker when unchecked, and else inside a gvgen::Padded. Other variables keep their
 * declarations, since they have linkage and initializers, and get a padded section each. */
#include "emulate/rewrite_variable.h"

#include <inttypes.h>

enum { LONGEST_HEAD = 1000 };

#define PADDING "65536"
#define QUALIFIERS "__shared__ __device__ __constant__ __managed__"
/* The search for a declaration's end gives up where another starts, which keeps it linear. */
#define STARTERS QUALIFIERS " static"

typedef struct {
    Piece *name;
    Piece *end; /* what follows its array bounds: an initializer, a comma or the semicolon */
} Declarator;

typedef struct {
    Piece *first, *end;
    LIST(Declarator) declarators;
} Declaration;

static Piece *start_of_declaration(Piece *qualifier)
{
    Piece *first = qualifier;
    while (first[-1].type != PIECE_END && qualifier - first < LONGEST_HEAD) {
        Piece *before = first - 1;
        if (piece_is(before, ")") && before->partner && piece_is_attribute(before->partner - 1))
            before = before->partner;
        else if (piece_is_any(before, "; : { } ( )"))
            break;
        first = before;
    }
    return first;
}

static bool opens_class(const Piece *piece)
{
    if (!piece_is(piece, "{") || !piece->partner)
        return false;
    if (piece_is_any(piece - 1, "struct union class"))
        return true;
    return piece[-1].type == PIECE_WORD && piece_is_any(piece - 2, "struct union class");
}

static bool opens_attribute(const Piece *piece)
{
    return piece_is(piece, "[") && piece_is(piece + 1, "[") && piece->partner;
}

/* NULL if it is a function's or a lambda's. */
static Piece *find_name(Piece *first)
{
    Piece *name = NULL;
    for (Piece *piece = first; piece - first < LONGEST_HEAD; piece++) {
        Piece *angle = piece_closing_angle(piece);
        if (piece->type == PIECE_END || piece_is(piece, "operator"))
            return NULL;
        if (angle) {
            piece = angle;
        } else if (piece_is_attribute(piece)) {
            piece = piece[1].partner;
        } else if (opens_class(piece) || opens_attribute(piece)) {
            piece = piece->partner;
        } else if (piece->type == PIECE_WORD) {
            name = piece;
        } else if (piece_is(piece, "(") && !piece_is(piece + 1, "*")) {
            return piece[1].type == PIECE_LITERAL ? name : NULL;
        } else if (piece_is_any(piece, "[ ] = { } ) , ;")) {
            return name;
        }
    }
    return NULL;
}

static Piece *end_of_declarator(Piece *name)
{
    Piece *piece = name + 1;
    if (piece_is(piece, "("))
        return piece;
    while (piece->type != PIECE_END && !piece_is_any(piece, "= { } , ; " STARTERS))
        piece = piece_after(piece);
    return piece;
}

static Piece *end_of_initializer(Piece *piece)
{
    while (piece->type != PIECE_END && !piece_is_any(piece, ", ; } ) ] " STARTERS)) {
        Piece *angle = piece_closing_angle(piece);
        piece = piece_after(angle ? angle : piece);
    }
    return piece;
}

/* Its `end` is NULL if it declares no variable. */
static Declaration read_declaration(Piece *qualifier)
{
    Declaration declaration = {.first = start_of_declaration(qualifier)};
    for (Piece *from = qualifier;;) {
        Piece *name = find_name(from);
        if (!name || piece_is_any(name, QUALIFIERS " __host__ static mutable"))
            return declaration;
        if (from != qualifier && pieces_find(from, name, STARTERS))
            return declaration;
        Piece *end = end_of_declarator(name);
        PUSH(&declaration.declarators, (Declarator){name, end});
        end = end_of_initializer(end);
        if (piece_is(end, ";"))
            declaration.end = end;
        if (!piece_is(end, ","))
            return declaration;
        from = end + 1;
    }
}

static Piece *specifier(const Declaration *declaration, const char *choices)
{
    return pieces_find(declaration->first, declaration->declarators.items[0].name, choices);
}

static void announce(VariableRewriter *rewriter, const Declaration *declaration, const Piece *name,
                     const char *memory, bool is_padded)
{
    const char *plain = piece_text(name), *path = plain;
    for (; piece_is(name - 1, "::") && name[-2].type == PIECE_WORD; name -= 2)
        path = format("%s::%s", piece_text(name - 2), path);
    piece_append(declaration->end,
                 format(" static ::gvgen::Variable gvgen_variable_%zu(%s, \"%s\", %s, %d);",
                        rewriter->count++, path, plain, memory, is_padded));
}

static const char *dynamic_storage(const char *type, const Piece *name)
{
    if (name->in_namespace)
        return format(" extern __thread %s %s asm(\"gvgen_shared_bytes\");", type,
                      piece_text(name));
    return format(" %s &%s = *(%s *)gvgen_shared_bytes;", type, piece_text(name), type);
}

static const char *static_storage(const char *type, const char *name, bool checked)
{
    if (!checked)
        return format(" static thread_local %s %s __attribute__((aligned(128)));", type, name);
    return format(" static ::gvgen::Padded<%s> %s_padded; static constexpr %s &%s = "
                  "%s_padded.value;",
                  type, type, type, name, type);
}

static void rewrite_shared(VariableRewriter *rewriter, const Declaration *declaration)
{
    bool is_dynamic = specifier(declaration, "extern");
    for (Piece *piece = declaration->first; piece < declaration->end; piece = piece_after(piece)) {
        if (piece_is_any(piece, "static extern"))
            piece->instead = "";
        if (piece_is(piece, "alignas") && piece_is_attribute(piece))
            pieces_cut(piece, piece[1].partner);
    }
    specifier(declaration, "__shared__")->instead = "typedef";
    EACH (Declarator, declarator, declaration->declarators) {
        Piece *name = declarator->name;
        const char *type = format("gvgen_type_%zu", rewriter->count++);
        name->instead = type;
        if (is_dynamic) {
            piece_append(declaration->end, dynamic_storage(type, name));
            continue;
        }
        piece_append(declaration->end, static_storage(type, piece_text(name), rewriter->checked));
        announce(rewriter, declaration, name, "GVGEN_IN_SHARED", rewriter->checked);
    }
}

/* Only then is it sure to start as zeroes, and so need no room in the file. */
static bool is_plain_array(const Declarator *declarator)
{
    const Piece *type = declarator->name - 1;
    bool is_number = piece_is_any(type, "char short int long unsigned float double bool *");
    if (!is_number && !ends_with(piece_text(type), "_t"))
        return false;
    return piece_is_any(declarator->end, ", ;");
}

/* The assembler puts subsection 1 after all that the compiler goes on to add to the section. */
static void pad(VariableRewriter *rewriter, const Declarator *declarator)
{
    bool is_zero = is_plain_array(declarator);
    const char *section = format(".%s.gvgen.%zu", is_zero ? "bss" : "data", rewriter->count++);
    buffer_printf(&rewriter->preamble,
                  "asm(\".pushsection %s, \\\"aw\\\", %%%s; .skip " PADDING
                  "; .subsection 1; .skip " PADDING "; .popsection\"); ",
                  section, is_zero ? "nobits" : "progbits");
    const char *attribute = format(" __attribute__((section(\"%s\"), aligned(256))) ", section);
    piece_append(declarator->end - 1, attribute);
}

/* Without relocatable device code, two files can each have their own variable of one name. So the
 * symbol is made unique, and the plain name is a weak alias for those that declare it extern. */
static void keep_apart(VariableRewriter *rewriter, const Declarator *declarator)
{
    const char *name = piece_text(declarator->name);
    bool has_attribute = pieces_find(declarator->name, declarator->end, "__attribute__ asm");
    if (map_get(&rewriter->declared, name) || piece_is(declarator->name - 1, "::") || has_attribute)
        return;
    const char *symbol = format("gvgen_%016" PRIx64 "_%s", rewriter->file_hash, name);
    piece_append(declarator->end - 1, format(" asm(\"%s\") ", symbol));
    buffer_printf(&rewriter->preamble, "asm(\".weak %s; .set %s, %s\"); ", name, name, symbol);
}

static const char *memory_of(const Declaration *declaration)
{
    if (specifier(declaration, "__managed__"))
        return "GVGEN_IN_MANAGED";
    if (specifier(declaration, "__constant__"))
        return "GVGEN_IN_CONSTANT";
    return "GVGEN_IN_DEVICE";
}

static void rewrite_global(VariableRewriter *rewriter, const Declaration *declaration)
{
    bool is_fixed = specifier(declaration, "const constexpr inline");
    EACH (Declarator, declarator, declaration->declarators) {
        const Piece *name = declarator->name;
        if (specifier(declaration, "extern") && piece_is_any(declarator->end, ", ;")) {
            map_add(&rewriter->declared, piece_text(name));
            continue;
        }
        bool is_outside = declaration->end->in_namespace && !is_fixed;
        if (is_outside && declaration->end->is_global && !specifier(declaration, "static"))
            keep_apart(rewriter, declarator);
        if (is_outside && rewriter->checked)
            pad(rewriter, declarator);
        announce(rewriter, declaration, name, memory_of(declaration),
                 is_outside && rewriter->checked);
    }
}

RewrittenVariable rewrite_variable(VariableRewriter *rewriter, Piece *qualifier)
{
    Declaration declaration = read_declaration(qualifier);
    if (!declaration.end || specifier(&declaration, "constexpr typedef using"))
        return (RewrittenVariable){0};
    if (specifier(&declaration, "template"))
        return (RewrittenVariable){declaration.end, "a variable template in device memory"};
    if (piece_is_any(declaration.declarators.items[0].name, "struct union"))
        return (RewrittenVariable){declaration.end, "an anonymous union in device memory"};
    if (specifier(&declaration, "__shared__"))
        rewrite_shared(rewriter, &declaration);
    else
        rewrite_global(rewriter, &declaration);
    return (RewrittenVariable){declaration.end, NULL};
}
