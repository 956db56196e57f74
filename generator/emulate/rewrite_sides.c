/* nvcc compiles a file twice, with __CUDA_ARCH__ and without. We compile the device's pass alone,
 * and put into it what the host's pass made differently:
 *
 * - Another body for a function: in place of the first for a host function, and beside it, chosen
 *   at run time, for one that kernels call too.
 * - A declaration that only the host has, before the next one that both have.
 *
 * A name that the passes declare differently is split, and so is a constant or type made from it.
 * It keeps the device's meaning, so the host's use of it is an obstacle. */
#include "emulate/rewrite_sides.h"

#include <string.h>

#include "base/map.h"
#include "emulate/rewrite_outline.h"

typedef struct {
    Outline device, host;
    Map split; /* the names */
    Map reported;
    Rewritten *result;
} Sides;

typedef const char *KeyMaker(const Entry *entry);

static const char *key_with_place(const Entry *entry)
{
    const Piece *end = entry->body ? entry->body : entry->last;
    return format("%s %s %zu", entry->key, end->origin->spelling, end->line);
}

static const char *key_alone(const Entry *entry)
{
    return entry->key;
}

/* Of several that are alike, the first is paired with the first. */
static const char *numbered(Map *counts, const char *key)
{
    size_t *earlier = map_make(counts, key, sizeof *earlier);
    return format("%s %zu", key, (*earlier)++);
}

static void pair_by(const Sides *sides, KeyMaker *key_of)
{
    Map singles = {0}, device_counts = {0}, host_counts = {0};
    EACH (Entry *, entry, sides->device)
        if (!(*entry)->twin)
            map_put(&singles, numbered(&device_counts, key_of(*entry)), *entry);
    EACH (Entry *, entry, sides->host) {
        if ((*entry)->twin)
            continue;
        (*entry)->twin = map_get(&singles, numbered(&host_counts, key_of(*entry)));
        if ((*entry)->twin)
            (*entry)->twin->twin = *entry;
    }
}

static bool bodies_match(const Piece *a, const Piece *b)
{
    ptrdiff_t count = a->partner - a;
    if (b->partner - b != count)
        return false;
    for (ptrdiff_t i = 0; i < count; i++)
        if (a[i].length != b[i].length || memcmp(a[i].start, b[i].start, a[i].length) != 0)
            return false;
    return true;
}

static bool has_other_body(const Entry *entry)
{
    if (!entry->body || !entry->twin || !entry->twin->body)
        return false;
    return !bodies_match(entry->body, entry->twin->body);
}

/* Its value is wanted while compiling, when no side can be chosen. */
static bool is_constant_function(const Entry *entry)
{
    if (!entry->parameters || !pieces_find(entry->first, entry->parameters, "constexpr"))
        return false;
    const Piece *first = entry->parameters + 1;
    return piece_is(first + piece_is(first, "void"), ")");
}

static const char *scoped_name(const Entry *entry, const char *name)
{
    return format("%s %s", entry->scope ? entry->scope->key : "", name);
}

/* A field that one side lacks gives the class two layouts. */
static void mark_lone_field(const Entry *entry, Entry *host_class)
{
    if (entry->kind == ENTRY_FIELD && host_class && host_class->twin)
        host_class->is_split = true;
}

static bool has_other_packing(const Entry *entry)
{
    if (!entry->opens_class || !entry->twin)
        return false;
    return entry->last->packing->bytes != entry->twin->last->packing->bytes;
}

static void mark_differences(const Sides *sides)
{
    Map device_names = {0};
    EACH (Entry *, each, sides->device) {
        const Entry *entry = *each;
        if (entry->twin)
            continue;
        EACH (String, name, entry->names)
            map_add(&device_names, scoped_name(entry, *name));
        mark_lone_field(entry, entry->scope ? entry->scope->twin : NULL);
    }
    EACH (Entry *, each, sides->host) {
        Entry *entry = *each;
        if (has_other_body(entry) && is_constant_function(entry)) {
            entry->is_split = true;
            entry->kind = ENTRY_CONSTANT;
        }
        if (has_other_packing(entry))
            entry->is_split = true;
        if (entry->twin)
            continue;
        EACH (String, name, entry->names)
            if (map_get(&device_names, scoped_name(entry, *name)))
                entry->is_split = true;
        mark_lone_field(entry, entry->scope);
    }
}

/* The first split name that the host's code has in it; or NULL. */
static const Piece *use_of_split(const Sides *sides, const Entry *entry)
{
    if (!sides->split.count)
        return NULL;
    for (const Piece *piece = entry->first; piece <= entry->last; piece++) {
        bool is_kernel_code = piece->on_device && !piece->on_host;
        if (piece->type != PIECE_WORD || is_kernel_code)
            continue;
        if (map_get(&sides->split, piece_text(piece)))
            return piece;
    }
    return NULL;
}

static void split_names(Sides *sides, Entry *entry)
{
    entry->is_split = true;
    EACH (String, name, entry->names)
        map_add(&sides->split, *name);
}

/* A member's name, such as `value`, is too common to follow. Its class stands for it. */
static Entry *outermost_class(Entry *entry)
{
    while (entry->scope && entry->scope->opens_class)
        entry = entry->scope;
    return entry;
}

static void spread_splits(Sides *sides)
{
    EACH (Entry *, each, sides->host) {
        Entry *entry = *each;
        if (entry->is_device_only)
            continue;
        Entry *outermost = outermost_class(entry);
        bool is_spread_to = entry->kind == ENTRY_FIELD || entry->kind == ENTRY_CONSTANT;
        if (is_spread_to && use_of_split(sides, entry))
            entry->is_split = true;
        if (entry->is_split)
            split_names(sides, outermost);
        bool closes_class = outermost->opens_class && entry_closes(entry, outermost);
        if (closes_class && outermost->is_split)
            split_names(sides, entry);
    }
}

/* Other files can reach a function or a variable, so it is an obstacle with no use in this one. */
static void report_uses(Sides *sides)
{
    EACH (Entry *, each, sides->host) {
        const Entry *entry = *each;
        bool is_reachable = entry->kind == ENTRY_FUNCTION || entry->kind == ENTRY_VARIABLE;
        if (!is_reachable || entry->is_device_only)
            continue;
        const Piece *use = use_of_split(sides, entry);
        if (!use || !map_add(&sides->reported, piece_text(use)))
            continue;
        const char *feature =
            format("names that change with __CUDA_ARCH__, as '%s' does", piece_text(use));
        const char *fix = "test __CUDA_ARCH__ only inside functions, or give each side's "
                          "declaration its own name.";
        PUSH(&sides->result->obstacles,
             (Obstacle){origin_file(use->origin), use->line, feature, fix});
    }
}

static const char *marker_for(const Piece *piece)
{
    return format("\n# %zu %s\n", piece->line, piece->origin->spelling);
}

static const char *text_with_marker(const Piece *first, const Piece *last)
{
    Buffer text = buffer_of(marker_for(first));
    pieces_print(&text, first, last);
    return buffer_string(&text);
}

static void merge_body(Piece *device, const Piece *host)
{
    const char *text = text_with_marker(host, host->partner);
    if (!device->on_device) {
        device->instead = format("%s%s", text, marker_for(device->partner));
        device->through = device->partner;
        return;
    }
    piece_prepend(device,
                  format("{ if (!::gvgen::on_device()) %s else%s", text, marker_for(device)));
    piece_append(device->partner, " }");
}

static bool needs_own_body(const Entry *entry)
{
    if (!entry->body || !entry->twin || !entry->twin->body)
        return false;
    if (entry->is_device_only || entry->is_split)
        return false;
    return has_other_body(entry) || entry->body->on_host != entry->twin->body->on_host;
}

/* Each keeps the packing that it had in the host's pass. */
static void insert(Outline *entries, Piece *next)
{
    if (!entries->count)
        return;
    Buffer all = {0};
    EACH (Entry *, entry, *entries) {
        const char *text = text_with_marker((*entry)->first, (*entry)->last);
        unsigned long bytes = (*entry)->last->packing->bytes;
        buffer_text(&all, bytes == next->packing->bytes ? text : packing_around(text, bytes));
    }
    piece_prepend(next, format("%s%s", buffer_string(&all), marker_for(next)));
    *entries = (Outline){0};
}

static void insert_host_only(const Sides *sides, Piece *end)
{
    Outline waiting = {0};
    const Piece *dropped_end = NULL;
    EACH (Entry *, each, sides->host) {
        const Entry *entry = *each;
        if (entry->twin)
            insert(&waiting, entry->twin->first);
        if (entry->twin || (dropped_end && entry->first <= dropped_end))
            continue;
        if (!entry->is_split && !entry->is_device_only)
            PUSH(&waiting, *each);
        else if (entry->opens_class)
            dropped_end = entry->last->partner;
    }
    insert(&waiting, end);
}

void sides_merge(Pieces device, Pieces host, Rewritten *result)
{
    Sides sides = {outline_of(device), outline_of(host), .result = result};
    pair_by(&sides, key_with_place);
    pair_by(&sides, key_alone);
    mark_differences(&sides);
    spread_splits(&sides);
    report_uses(&sides);
    EACH (Entry *, entry, sides.host)
        if (needs_own_body(*entry))
            merge_body((*entry)->twin->body, (*entry)->body);
    insert_host_only(&sides, device.last);
}
