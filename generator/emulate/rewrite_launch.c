/* k<<<grid, block>>>(a) becomes (::gvgen::configure(grid, block), k(a)). What is not understood is
 * left for the compiler to complain of. */
#include "emulate/rewrite_launch.h"

/* No name or configuration is longer, and the limit keeps the search linear. */
enum { MOST_PIECES = 1000 };

static bool is_three(const Piece *piece, const char *mark)
{
    return piece_is(piece, mark) && piece_is(piece + 1, mark) && piece_is(piece + 2, mark);
}

static Piece *opening_angle(Piece *close)
{
    size_t depth = 0;
    for (Piece *piece = close; piece->type != PIECE_END && close - piece < MOST_PIECES; piece--) {
        if (piece->partner && piece->partner < piece)
            piece = piece->partner;
        else if (piece_is_any(piece, "; ( [ {"))
            return NULL;
        depth += piece_is(piece, ">");
        depth -= piece_is(piece, "<");
        if (!depth)
            return piece;
    }
    return NULL;
}

static bool is_name(const Piece *piece)
{
    return piece->type == PIECE_WORD &&
           !piece_is_any(piece, "if else for while do switch return constexpr");
}

/* The kernel can be ns::k<T>, table[i], self->kernel, choose(n) or (*pointer). */
static Piece *start_of_kernel(Piece *last)
{
    for (Piece *piece = last; piece && last - piece < MOST_PIECES;) {
        if (piece_is_any(piece, ") ]") && piece->partner) {
            piece = piece->partner;
            if (last - piece >= MOST_PIECES)
                return NULL;
            if (!is_name(piece - 1) && !piece_is_any(piece - 1, "] >"))
                return piece;
            piece--;
        } else if (piece_is(piece, ">")) {
            piece = opening_angle(piece);
            piece = piece ? piece - 1 : NULL;
        } else if (!is_name(piece)) {
            return NULL;
        } else {
            piece -= piece_is(piece - 1, "template");
            if (!piece_is_any(piece - 1, ":: . ->"))
                return piece;
            bool is_from_top = !is_name(piece - 2) && !piece_is(piece - 2, ">");
            if (piece_is(piece - 1, "::") && is_from_top)
                return piece - 1;
            piece -= 2;
        }
    }
    return NULL;
}

static Piece *end_of_configuration(Piece *piece)
{
    for (size_t steps = 0; steps < MOST_PIECES; steps++, piece = piece_after(piece)) {
        if (piece->type == PIECE_END || piece_is_any(piece, "; ) ] }"))
            return NULL;
        if (is_three(piece, ">") && piece_is(piece + 3, "(") && piece[3].partner)
            return piece;
    }
    return NULL;
}

/* Editors that know only C++ write << < and >> >, which nvcc takes too. */
static void rewrite_chevrons(Piece *open)
{
    if (piece_is(open - 1, "operator") || piece_is(open - 1, "<"))
        return;
    Piece *kernel = start_of_kernel(open - 1);
    Piece *close = end_of_configuration(open + 3);
    if (!kernel || !close)
        return;
    const char *name = pieces_cut(kernel, open - 1);
    pieces_cut(open, open + 2);
    pieces_cut(close, close + 2);
    kernel->instead = "(::gvgen::configure(";
    close->instead = format("), %s", name);
    piece_append(close[3].partner, ")");
}

static void remove_cast(Piece *open)
{
    if (!piece_is(open, "(") || !open->partner)
        return;
    Piece *type = open + 1 + piece_is(open + 1, "const");
    if (piece_is(type, "void") && piece_is(type + 1, "*") && type + 2 == open->partner)
        pieces_cut(open, open->partner);
}

void rewrite_launch(Piece *piece)
{
    if (is_three(piece, "<"))
        rewrite_chevrons(piece);
    bool is_call = piece->type == PIECE_WORD && piece_is(piece + 1, "(");
    if (is_call && piece_is_any(piece, "cudaLaunchKernel cudaLaunchCooperativeKernel"))
        remove_cast(piece + 2);
}
