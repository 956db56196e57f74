/* CUDA's complex numbers. Valid C too. */
#ifndef CU_COMPLEX_H_
#define CU_COMPLEX_H_

#include "vector_functions.h"

#include <math.h>

typedef float2 cuFloatComplex;
typedef double2 cuDoubleComplex;
typedef cuFloatComplex cuComplex;

#define GVGEN_COMPLEX(Complex, Real, f)                                                            \
    GVGEN_STATIC_INLINE Complex make_##Complex(Real real, Real imaginary)                          \
    {                                                                                              \
        Complex number = {real, imaginary};                                                        \
        return number;                                                                             \
    }                                                                                              \
    GVGEN_STATIC_INLINE Real cuCreal##f(Complex a)                                                 \
    {                                                                                              \
        return a.x;                                                                                \
    }                                                                                              \
    GVGEN_STATIC_INLINE Real cuCimag##f(Complex a)                                                 \
    {                                                                                              \
        return a.y;                                                                                \
    }                                                                                              \
    GVGEN_STATIC_INLINE Real cuCabs##f(Complex a)                                                  \
    {                                                                                              \
        return hypot##f(a.x, a.y);                                                                 \
    }                                                                                              \
    GVGEN_STATIC_INLINE Complex cuConj##f(Complex a)                                               \
    {                                                                                              \
        return make_##Complex(a.x, -a.y);                                                          \
    }                                                                                              \
    GVGEN_STATIC_INLINE Complex cuCadd##f(Complex a, Complex b)                                    \
    {                                                                                              \
        return make_##Complex(a.x + b.x, a.y + b.y);                                               \
    }                                                                                              \
    GVGEN_STATIC_INLINE Complex cuCsub##f(Complex a, Complex b)                                    \
    {                                                                                              \
        return make_##Complex(a.x - b.x, a.y - b.y);                                               \
    }                                                                                              \
    GVGEN_STATIC_INLINE Complex cuCmul##f(Complex a, Complex b)                                    \
    {                                                                                              \
        return make_##Complex(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                       \
    }                                                                                              \
    GVGEN_STATIC_INLINE Complex cuCfma##f(Complex a, Complex b, Complex c)                         \
    {                                                                                              \
        return cuCadd##f(cuCmul##f(a, b), c);                                                      \
    }                                                                                              \
    GVGEN_STATIC_INLINE Complex cuCdiv##f(Complex a, Complex b)                                    \
    {                                                                                              \
        /* Scaled first, or the square of a large divisor would overflow. */                       \
        Real scale = fabs##f(b.x) + fabs##f(b.y);                                                  \
        Complex top = make_##Complex(a.x / scale, a.y / scale);                                    \
        Complex bottom = make_##Complex(b.x / scale, b.y / scale);                                 \
        Complex product = cuCmul##f(top, cuConj##f(bottom));                                       \
        Real square = bottom.x * bottom.x + bottom.y * bottom.y;                                   \
        return make_##Complex(product.x / square, product.y / square);                             \
    }

GVGEN_COMPLEX(cuFloatComplex, float, f)
GVGEN_COMPLEX(cuDoubleComplex, double, )

#undef GVGEN_COMPLEX

GVGEN_STATIC_INLINE cuComplex make_cuComplex(float real, float imaginary)
{
    return make_cuFloatComplex(real, imaginary);
}

GVGEN_STATIC_INLINE cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a)
{
    return make_cuDoubleComplex(a.x, a.y);
}

GVGEN_STATIC_INLINE cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a)
{
    return make_cuFloatComplex((float)a.x, (float)a.y);
}

#endif
