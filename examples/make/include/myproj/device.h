/* Choosing a GPU, pinned memory, and the errors that all GPU calls share. */
#ifndef MYPROJ_DEVICE_H
#define MYPROJ_DEVICE_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    DEVICE_OK,
    DEVICE_ABSENT, /* no CUDA in this build, no driver or no GPU: the CPU may take over */
    DEVICE_FAILED /* a real error, which falling back to the CPU would hide */
} DeviceStatus;

/* Why this thread's last call did not return DEVICE_OK. */
const char *device_error(void);

/* Makes this thread use GPU number `index`, counted from 0, and copies out its name. */
DeviceStatus device_select(int index, char *name, size_t name_size);

/* Host memory that the GPU can reach directly, so it moves several times faster than malloc's.
 * It is slow to allocate: keep it and reuse it. Returns NULL on failure. */
void *pinned_alloc(size_t bytes);
DeviceStatus pinned_free(void *memory);

#ifdef __cplusplus
}
#endif

#endif
