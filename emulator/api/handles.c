#include "handles.h"

#include <stdlib.h>

static bool make_room(Handles *handles)
{
    if (handles->count < handles->room)
        return true;
    size_t room = 2 * handles->room + 16;
    void **objects = realloc(handles->objects, room * sizeof *objects);
    if (!objects)
        return false;
    handles->objects = objects;
    handles->room = room;
    return true;
}

void *handle_create(Call *call, Handles *handles, size_t size)
{
    if (need_device(call))
        return NULL;
    void *object = NULL;
    if (make_room(handles))
        object = calloc(1, size);
    if (!object) {
        call_fail(call, cudaErrorMemoryAllocation, "there is no room for another %s",
                  handles->noun);
        return NULL;
    }
    size_t index = handles->count++;
    handles->objects[index] = object;
    return (void *)(handles->first + index); /* NOLINT(performance-no-int-to-ptr): never followed */
}

static size_t index_of(const Handles *handles, const void *handle)
{
    return (uintptr_t)handle - handles->first;
}

void *handle_find(const Handles *handles, const void *handle)
{
    size_t index = index_of(handles, handle);
    if (index >= handles->count)
        return NULL;
    return handles->objects[index];
}

void *need_handle(Call *call, const Handles *handles, const void *handle)
{
    if (need_device(call))
        return NULL;
    void *object = handle_find(handles, handle);
    if (object)
        return object;
    const char *problem = "was never created";
    if (index_of(handles, handle) < handles->count)
        problem = "has been destroyed";
    call_fail(call, cudaErrorInvalidResourceHandle, "the %s %s; on a GPU this can crash",
              handles->noun, problem);
    return NULL;
}

void handle_destroy(Handles *handles, const void *handle)
{
    size_t index = index_of(handles, handle);
    free(handles->objects[index]);
    handles->objects[index] = NULL;
}

void handle_destroy_all(Handles *handles, void (*finish)(void *))
{
    for (size_t i = 0; i < handles->count; i++) {
        if (!handles->objects[i])
            continue;
        finish(handles->objects[i]);
        free(handles->objects[i]);
        handles->objects[i] = NULL;
    }
}
