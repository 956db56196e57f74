#include "myproj/vector_add.cuh"

#include <stdlib.h>

#include "myproj/device.h"

#include "check.h"
#include "vector_add_cases.h"

static void add_on_gpu(const float *a, const float *b, float *sum, size_t n)
{
    CHECK_DEVICE(vector_add(a, b, sum, n));
}

int main(void)
{
    need_gpu();

    /* Ordinary and pinned memory take different paths through vector_add. */
    float *memory = malloc(3 * ROOM * sizeof(float));
    check_all_cases(add_on_gpu, memory);
    free(memory);

    memory = pinned_alloc(3 * ROOM * sizeof(float));
    check_all_cases(add_on_gpu, memory);
    CHECK_DEVICE(pinned_free(memory));
    return 0;
}
