/* Outside functions, an opening brace starts a namespace, a class, an initializer or a function's
 * body. The words since the declaration began say which. */
#include "emulate/rewrite_functions.h"

enum { LONGEST_HEAD = 2000 };

typedef struct {
    bool is_namespace, is_class, has_parameters, has_initializers, is_assigned;
} Head;

static Head read_head(Piece *first, const Piece *brace)
{
    Head head = {0};
    bool is_operator = false;
    for (Piece *piece = first; piece < brace; piece = piece_after(piece)) {
        Piece *angle = piece_closing_angle(piece);
        if (angle)
            piece = angle;
        else if (piece_is_attribute(piece))
            piece++;
        else if (piece_is(piece, "namespace"))
            head.is_namespace = true;
        else if (piece_is_any(piece, "struct class union enum"))
            head.is_class = true;
        else if (piece_is(piece, "operator"))
            is_operator = true;
        else if (piece_is(piece, "=") && !is_operator)
            head.is_assigned = true;
        else if (piece_is(piece, "("))
            head.has_parameters = true;
        else if (piece_is(piece, ":"))
            head.has_initializers = head.has_parameters;
    }
    return head;
}

Opening brace_opens(Piece *first, const Piece *brace)
{
    if (brace - first > LONGEST_HEAD)
        return OPENS_VALUE;
    if (brace[-1].type == PIECE_LITERAL && piece_is(brace - 2, "extern"))
        return OPENS_LINKAGE;
    Head head = read_head(first, brace);
    if (head.is_namespace)
        return OPENS_NAMESPACE;
    if (head.is_assigned)
        return OPENS_VALUE;
    if (head.has_initializers && !piece_is_any(brace - 1, ") } ."))
        return OPENS_VALUE;
    if (head.has_parameters)
        return OPENS_BODY;
    return head.is_class ? OPENS_CLASS : OPENS_VALUE;
}

static void mark_body(Piece *body, bool on_device, bool on_host)
{
    for (Piece *piece = body; piece <= body->partner; piece++) {
        piece->on_device = on_device;
        piece->on_host = on_host;
    }
}

static void mark_function(const Function *function)
{
    bool on_device = pieces_find(function->head, function->body, "__global__ __device__");
    bool on_host = !on_device || pieces_find(function->head, function->body, "__host__");
    mark_body(function->body, on_device, on_host);
}

Functions functions_find(Pieces pieces)
{
    Functions functions = {0};
    Piece *head = pieces.first + 1;
    const Piece *class_end = pieces.first, *namespace_end = pieces.first;
    for (Piece *piece = head; piece < pieces.last;) {
        piece->in_namespace = piece > class_end;
        piece->is_global = piece->in_namespace && piece > namespace_end;
        if (piece_is_any(piece, "; }"))
            head = piece + 1;
        if (!piece_is(piece, "{") || !piece->partner) {
            piece = piece_after(piece);
            continue;
        }
        Opening opening = brace_opens(head, piece);
        if (opening == OPENS_BODY) {
            PUSH(&functions, (Function){head, piece});
            mark_function(&functions.items[functions.count - 1]);
        }
        if (opening == OPENS_CLASS && piece > class_end)
            class_end = piece->partner;
        if (opening == OPENS_NAMESPACE && piece > namespace_end)
            namespace_end = piece->partner;
        if (opening == OPENS_BODY || opening == OPENS_VALUE)
            piece = piece_after(piece);
        else
            piece++;
        if (opening != OPENS_VALUE)
            head = piece;
    }
    return functions;
}

void function_mark_inner(Piece *qualifier)
{
    if (qualifier->on_device)
        return;
    Piece *piece = qualifier;
    while (piece->type != PIECE_END && !piece_is_any(piece, "{ ; ) ] }")) {
        if (piece - qualifier > LONGEST_HEAD)
            return;
        piece = piece_after(piece);
    }
    if (!piece_is(piece, "{") || !piece->partner || piece->on_device)
        return;
    bool on_host = piece_is(qualifier - 1, "__host__") || piece_is(qualifier + 1, "__host__");
    mark_body(piece, true, on_host);
}
