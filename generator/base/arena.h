/* Memory. gvgen is short-lived, so everything comes from one arena and nothing is freed. */
#ifndef GVGEN_ARENA_H
#define GVGEN_ARENA_H

#include <stddef.h>

/* Returns zeroed room for `count` items. Exits if there is none. */
void *allocate(size_t count, size_t item_size);

/* Returns an array with the same `count` items and room for one more. */
void *make_room(void *items, size_t count, size_t item_size);

/* A growing array. Zero is the empty one. PUSH may move the items. */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
    }
#define PUSH(list, ...)                                                                            \
    ((list)->items = make_room((list)->items, (list)->count, sizeof *(list)->items),               \
     (list)->items[(list)->count] = (__VA_ARGS__), (void)(list)->count++)
#define EACH(type, item, list)                                                                     \
    for (type *item = (list).items; item && item < (list).items + (list).count; item++)

#define COUNT(array) (sizeof(array) / sizeof *(array))

#endif
