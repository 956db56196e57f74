/* The compiler checks an array that is indexed by name. One that is passed on must be known by its
 * address, so it is moved into a gvgen::Local:
 *
 *     float t[4] = {1};    typedef float T[4]; Local<T> L = {{}, {1}};
 *                          Watch W(L, "t"); T &t = *(T *)W.start;
 *
 * Only the plainest declarations are taken, since a miss here costs less than a broken build. */
#include "emulate/rewrite_locals.h"

#include "base/map.h"

enum { MOST_TYPE_WORDS = 3 };

#define NOT_TYPES                                                                                  \
    "return else do delete throw new typedef using const constexpr static extern volatile "        \
    "register thread_local struct class union enum sizeof __shared__ __device__ __constant__"

typedef struct {
    Piece *first, *name;
    Piece *after_bounds, *end; /* the = or the semicolon; the semicolon */
} Local;

/* Its `end` is NULL unless it is TYPE NAME[BOUND]...; with or without = {...} before the end. */
static Local read_local(Piece *first)
{
    Local local = {.first = first};
    Piece *piece = first;
    while (piece->type == PIECE_WORD && piece - first <= MOST_TYPE_WORDS) {
        if (piece_is_any(piece, NOT_TYPES))
            return local;
        local.name = piece++;
    }
    if (piece - first < 2 || !piece_is(piece, "[") || piece_is(piece + 1, "]"))
        return local;
    while (piece_is(piece, "[") && piece->partner)
        piece = piece->partner + 1;
    local.after_bounds = piece;
    if (piece_is(piece, "=") && piece_is(piece + 1, "{"))
        piece = piece_after(piece + 1);
    if (piece_is(piece, ";"))
        local.end = piece;
    return local;
}

static void guard(const Local *local, size_t number)
{
    const char *name = piece_text(local->name);
    const char *type = format("gvgen_array_%zu", number);
    piece_prepend(local->first, "typedef ");
    local->name->instead = type;
    const char *storage = format("; ::gvgen::Local<%s> %s_local", type, type);
    if (local->after_bounds == local->end) {
        piece_prepend(local->end, storage);
    } else {
        local->after_bounds->instead = format("%s = {{}, ", storage);
        piece_prepend(local->end, "}");
    }
    /* clang checks no access that it can see to be local, so the address comes from the runtime. */
    piece_append(local->end,
                 format(" ::gvgen::Watch %s_watch(%s_local, \"%s\");", type, type, name));
    piece_append(local->end, format(" %s &%s = *(%s *)%s_watch.start;", type, name, type, type));
}

/* A jump may not pass a constructor, and a class's members look like locals. */
static bool is_plain(const Function *function)
{
    for (const Piece *piece = function->head; piece < function->body->partner; piece++) {
        if (piece < function->body && piece_is(piece, "constexpr"))
            return false;
        if (piece > function->body && piece_is_any(piece, "goto switch struct class union"))
            return false;
    }
    return true;
}

void function_guard_locals(const Function *function)
{
    if (!is_plain(function))
        return;
    Map passed = {0};
    for (const Piece *piece = function->body; piece < function->body->partner; piece++)
        if (piece->type == PIECE_WORD && (!piece_is(piece + 1, "[") || piece_is(piece - 1, "&")))
            map_add(&passed, piece_text(piece));
    size_t count = 0;
    for (Piece *piece = function->body; piece < function->body->partner; piece++) {
        if (!piece_is_any(piece, "{ } ;"))
            continue;
        Local local = read_local(piece + 1);
        if (local.end && map_get(&passed, piece_text(local.name)))
            guard(&local, count++);
    }
}
