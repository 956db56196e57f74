#include "myproj/vector_add.cuh"

#include <stdlib.h>

#include "vector_add_cases.h"

int main(void)
{
    float *memory = malloc(3 * ROOM * sizeof(float));
    check_all_cases(vector_add_cpu, memory);
    free(memory);
    return 0;
}
