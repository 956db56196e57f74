/* The program's handles for streams and events. A handle is a number that is never used twice and
 * never followed, so a stale or garbage one is found out, where CUDA itself crashes. */
#ifndef GVGEN_API_HANDLES_H
#define GVGEN_API_HANDLES_H

#include "call.h"

typedef struct {
    const char *noun;
    uintptr_t first; /* far from other tables' handles, and from likely garbage */
    void **objects; /* NULL once destroyed */
    size_t count, room;
} Handles;

/* Makes a zeroed object and returns its handle; or NULL if the call has failed. */
void *handle_create(Call *call, Handles *handles, size_t size);
/* The handle's object, or NULL. */
void *handle_find(const Handles *handles, const void *handle);
/* The same, but NULL means that the call has failed. It needs the device. */
void *need_handle(Call *call, const Handles *handles, const void *handle);
/* Frees the object of a handle that has one. */
void handle_destroy(Handles *handles, const void *handle);
/* Frees every object, after passing it to `finish`. */
void handle_destroy_all(Handles *handles, void (*finish)(void *));

#endif
