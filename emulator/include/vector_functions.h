/* make_int2, make_float4 and their kin. Valid C too. */
#ifndef __VECTOR_FUNCTIONS_H__
#define __VECTOR_FUNCTIONS_H__

#include "vector_types.h"

/* For headers that C and plain C++ files include too, which have no gvgen/device.h. */
#define GVGEN_STATIC_INLINE static __inline__ __attribute__((always_inline))

#define GVGEN_MAKE(name, parameters, ...)                                                          \
    GVGEN_STATIC_INLINE name make_##name parameters                                                \
    {                                                                                              \
        name vector = {__VA_ARGS__};                                                               \
        return vector;                                                                             \
    }

#define GVGEN_MAKE4(name, type) GVGEN_MAKE(name, (type x, type y, type z, type w), x, y, z, w)

#define GVGEN_MAKERS(stem, type)                                                                   \
    GVGEN_MAKE(stem##1, (type x), x)                                                               \
    GVGEN_MAKE(stem##2, (type x, type y), x, y)                                                    \
    GVGEN_MAKE(stem##3, (type x, type y, type z), x, y, z)                                         \
    GVGEN_MAKE4(stem##4, type)

#define GVGEN_WIDE_MAKERS(stem, type)                                                              \
    GVGEN_MAKERS(stem, type)                                                                       \
    GVGEN_MAKE4(stem##4_16a, type)                                                                 \
    GVGEN_MAKE4(stem##4_32a, type)

GVGEN_MAKERS(char, signed char)
GVGEN_MAKERS(uchar, unsigned char)
GVGEN_MAKERS(short, short)
GVGEN_MAKERS(ushort, unsigned short)
GVGEN_MAKERS(int, int)
GVGEN_MAKERS(uint, unsigned)
GVGEN_MAKERS(float, float)
GVGEN_WIDE_MAKERS(long, long)
GVGEN_WIDE_MAKERS(ulong, unsigned long)
GVGEN_WIDE_MAKERS(longlong, long long)
GVGEN_WIDE_MAKERS(ulonglong, unsigned long long)
GVGEN_WIDE_MAKERS(double, double)

#undef GVGEN_MAKE
#undef GVGEN_MAKE4
#undef GVGEN_MAKERS
#undef GVGEN_WIDE_MAKERS

#endif
