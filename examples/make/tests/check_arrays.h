/* Compares whole arrays, and says how they differ. */
#ifndef MYPROJ_TESTS_CHECK_ARRAYS_H
#define MYPROJ_TESTS_CHECK_ARRAYS_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Says, as printf would, which case the next checks are of. A failure repeats it. */
#define CASE(...) snprintf(array_check.name, sizeof array_check.name, __VA_ARGS__)

/* For each index `i` below `count`, `actual` must be within `tolerance` of `expected`, relative to
 * that or to the array's typical element if that is more. A NaN is within nothing. */
#define CHECK_EACH(i, count, actual, expected, tolerance) \
    do { \
        array_check.total = 1; \
        for (size_t i = 0; i < (count); i++) \
            array_check.total += fabsl((long double)(expected)); \
        for (size_t i = 0; i < (count); i++) \
            array_check_one(i, (count), (actual), (expected), (tolerance)); \
        array_check_end((count), #actual, #expected, __FILE__, __LINE__); \
    } while (0)

/* A long double holds any 64-bit integer exactly. */
static struct {
    char name[256];
    size_t wrong, first;
    long double total, actual, expected;
    int digits;
} array_check;

static inline void array_check_one(size_t i, size_t count, long double actual, long double expected,
    double tolerance)
{
    /* Where terms cancel, only their rounding is left, so a result near 0 is held to the mean.
     * That counts a 1 as well, since a few elements say little of what is typical. */
    long double mean = array_check.total / (long double)(count + 1);
    long double typical = mean < 1 ? mean : 1;
    long double scale = fabsl(expected) > typical ? fabsl(expected) : typical;
    if (actual == expected || fabsl(actual - expected) / scale <= tolerance)
        return;
    if (array_check.wrong++ == 0) {
        array_check.first = i;
        array_check.actual = actual;
        array_check.expected = expected;
        array_check.digits = tolerance > 0 ? 15 : 20;
    }
}

static inline void array_check_end(size_t count, const char *actual, const char *expected,
    const char *file, int line)
{
    if (array_check.wrong == 0)
        return;
    fprintf(stderr, "%s:%d: check failed (%s): %zu of %zu elements are wrong\n",
        file, line, array_check.name, array_check.wrong, count);
    fprintf(stderr, "  first at index %zu: %s is %.*Lg, but %s is %.*Lg\n", array_check.first,
        actual, array_check.digits, array_check.actual, expected, array_check.digits, array_check.expected);
    exit(EXIT_FAILURE);
}

/* Never NULL, even for no bytes. */
static inline void *must_malloc(size_t bytes)
{
    void *memory = malloc(bytes ? bytes : 1);
    if (!memory) {
        fprintf(stderr, "no memory for an array of %zu bytes\n", bytes);
        exit(EXIT_FAILURE);
    }
    return memory;
}

#endif
