/* What a pointer from the program points at, and what is wrong with it. A NULL Region stands for
 * ordinary host memory throughout. */
#ifndef GVGEN_API_POINTERS_H
#define GVGEN_API_POINTERS_H

#include "call.h"

/* In Region.flags, above the flags that the program gave. */
enum { FROM_MALLOC_ASYNC = 0x100 };

/* How a call uses a range, in the words of its notes. */
typedef struct {
    const char *role; /* "destination" */
    const char *verb, *preposition; /* "copies" 16 bytes "into" */
} Use;

bool is_device_memory(const Region *region);
bool is_pinned_memory(const Region *region);
/* Such as "managed memory, from cudaMallocManaged". */
const char *memory_words(const Region *region);

/* Fails if the pointer is NULL, freed, or just outside an allocation. */
Region *need_pointer(Call *call, const char *role, const void *pointer);
/* Also fails if the range leaves its region. */
Region *need_range(Call *call, const Use *use, const void *start, size_t size);
/* Fails unless the pointer is one that an allocation gave. `region` holds it. */
cudaError_t need_start(Call *call, const Region *region, const void *pointer);
/* Fails, saying what memory the pointer is in and what the call takes. */
cudaError_t fail_wrong_memory(Call *call, const Region *region, const char *wanted);

#endif
