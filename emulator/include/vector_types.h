/* CUDA's vector types and dim3, with the sizes and alignments that nvcc gives them. Valid C too. */
#ifndef __VECTOR_TYPES_H__
#define __VECTOR_TYPES_H__

#include "host_defines.h"

#define GVGEN_VECTOR4(name, type, alignment)                                                       \
    typedef struct __attribute__((aligned(alignment))) name {                                      \
        type x, y, z, w;                                                                           \
    } name;

#define GVGEN_VECTORS(stem, type, alignment4)                                                      \
    typedef struct stem##1                                                                         \
    {                                                                                              \
        type x;                                                                                    \
    }                                                                                              \
    stem##1;                                                                                       \
    typedef struct __attribute__((aligned(2 * sizeof(type)))) stem##2                              \
    {                                                                                              \
        type x, y;                                                                                 \
    }                                                                                              \
    stem##2;                                                                                       \
    typedef struct stem##3                                                                         \
    {                                                                                              \
        type x, y, z;                                                                              \
    }                                                                                              \
    stem##3;                                                                                       \
    GVGEN_VECTOR4(stem##4, type, alignment4)

#define GVGEN_WIDE_VECTORS(stem, type)                                                             \
    GVGEN_VECTORS(stem, type, 16)                                                                  \
    GVGEN_VECTOR4(stem##4_16a, type, 16)                                                           \
    GVGEN_VECTOR4(stem##4_32a, type, 32)

GVGEN_VECTORS(char, signed char, 4)
GVGEN_VECTORS(uchar, unsigned char, 4)
GVGEN_VECTORS(short, short, 8)
GVGEN_VECTORS(ushort, unsigned short, 8)
GVGEN_VECTORS(int, int, 16)
GVGEN_VECTORS(uint, unsigned, 16)
GVGEN_VECTORS(float, float, 16)
GVGEN_WIDE_VECTORS(long, long)
GVGEN_WIDE_VECTORS(ulong, unsigned long)
GVGEN_WIDE_VECTORS(longlong, long long)
GVGEN_WIDE_VECTORS(ulonglong, unsigned long long)
GVGEN_WIDE_VECTORS(double, double)

#undef GVGEN_VECTOR4
#undef GVGEN_VECTORS
#undef GVGEN_WIDE_VECTORS

typedef struct dim3 {
    unsigned x, y, z;
#ifdef __cplusplus
    __attribute__((always_inline)) constexpr dim3(unsigned width = 1, unsigned height = 1,
                                                  unsigned depth = 1)
        : x(width), y(height), z(depth)
    {
    }
    __attribute__((always_inline)) constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z)
    {
    }
    __attribute__((always_inline)) constexpr operator uint3() const
    {
        return uint3{x, y, z};
    }
#endif
} dim3;

#endif
