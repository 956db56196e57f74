/* The cases that the CPU and GPU versions must both pass. */
#ifndef MYPROJ_TESTS_VECTOR_ADD_CASES_H
#define MYPROJ_TESTS_VECTOR_ADD_CASES_H

#include <math.h>
#include <stddef.h>

#include "check.h"
#include "check_arrays.h"

typedef void AddFunction(const float *a, const float *b, float *sum, size_t n);

/* The floats in each of three arrays: a multiple of 4, with room to spare after the largest case. */
#define ROOM ((size_t)5000016)

/* i + (2i + 1) is 3i + 1, and a float holds each whole number up to 2^24 exactly. So the
 * tolerance is 0. */
static void check_sum(AddFunction *add, float *a, float *b, float *sum, size_t n, const char *how)
{
    CASE("n = %zu, %s", n, how);
    for (size_t i = 0; i < n; i++) {
        sum[i] = NAN;
        a[i] = (float)i;
        b[i] = (float)(2 * i + 1);
    }
    sum[n] = -1;
    add(a, b, sum, n);
    CHECK_EACH(i, n, sum[i], 3 * i + 1, 0);
    CHECK(sum[n] == -1); /* nothing was written past the end */
}

static void check_all_cases(AddFunction *add, float *memory)
{
    static const size_t sizes[] = {0, 1, 3, 1023, 1025, 1000003, 5000003};
    CHECK(memory != NULL);
    float *a = memory, *b = a + ROOM, *sum = b + ROOM;
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        check_sum(add, a, b, sum, sizes[i], "aligned");
        check_sum(add, a + 1, b, sum, sizes[i], "a unaligned");
        check_sum(add, a, b + 2, sum, sizes[i], "b unaligned");
        check_sum(add, a, b, sum + 3, sizes[i], "sum unaligned");
        check_sum(add, a + 1, b + 1, sum + 1, sizes[i], "all unaligned alike");
        check_sum(add, a, b, a, sizes[i], "in place of a");
        check_sum(add, a, b, b, sizes[i], "in place of b");
    }
}

#endif
