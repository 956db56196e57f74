#include "emulate/rewrite_parameters.h"

#define QUALIFIERS "const volatile __restrict__ __restrict"

/* NULL if there is none. */
static Piece *find_list(const Function *function)
{
    for (Piece *piece = function->head; piece < function->body; piece = piece_after(piece)) {
        Piece *angle = piece_closing_angle(piece);
        if (angle)
            piece = angle;
        else if (piece_is_attribute(piece))
            piece++;
        else if (piece_is(piece, "(") && piece->partner)
            return piece;
    }
    return NULL;
}

/* The comma, the parenthesis or the = of a default value. */
static Piece *end_of_parameter(Piece *piece, const Piece *close)
{
    while (piece < close && !piece_is_any(piece, ", =")) {
        Piece *angle = piece_closing_angle(piece);
        piece = piece_after(angle ? angle : piece);
    }
    return piece;
}

static bool is_pack(const Piece *name)
{
    return piece_is(name - 1, ".") && piece_is(name - 2, ".") && piece_is(name - 3, ".");
}

static void read_parameter(Parameters *parameters, const Piece *first, const Piece *end)
{
    const Piece *name = end - 1;
    while (name > first && piece_is(name, "]") && name->partner)
        name = name->partner - 1;
    bool is_array = name < end - 1;
    if (is_array && piece_is(name, ")"))
        name--; /* as in float (&row)[4] */
    if (name <= first || name->type != PIECE_WORD || piece_is_any(name, QUALIFIERS))
        return;
    if (is_pack(name)) {
        if (piece_is(name - 4, "&"))
            PUSH(&parameters->references, format("%s...", piece_text(name)));
        return;
    }
    const Piece *mark = name - 1;
    while (mark > first && piece_is_any(mark, QUALIFIERS))
        mark--;
    bool is_pointer = piece_is(mark, "*") && !piece_is(mark - 1, "::");
    bool decays = is_array && piece_is_any(mark, "char short int long unsigned float double");
    if (piece_is(mark, "&"))
        PUSH(&parameters->references, piece_text(name));
    else if (is_pointer || decays)
        PUSH(&parameters->pointers, piece_text(name));
}

Parameters function_parameters(const Function *function)
{
    Parameters parameters = {0};
    Piece *open = find_list(function);
    if (!open)
        return parameters;
    for (Piece *first = open + 1; first < open->partner;) {
        Piece *end = end_of_parameter(first, open->partner);
        read_parameter(&parameters, first, end);
        while (end < open->partner && piece_is(end, "="))
            end = end_of_parameter(end + 1, open->partner);
        first = end + 1;
    }
    return parameters;
}
