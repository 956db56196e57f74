/* The mathematics that nvcc gives a CUDA file beyond the C library's.
 *
 * The overloads are exactly nvcc's, and none is a template, so that a call resolves here as it does
 * there, beside std::max or the program's own template. Nothing is static, because glibc declares
 * some of these names itself (__expf and its kin always, sinpi and rsqrt lately), and an inline
 * definition is right whether it did or not. */
#ifndef GVGEN_MATH_H
#define GVGEN_MATH_H

#include "device.h"

#include <math.h>
#include <stdlib.h>

/* ---- min and max ---- */

#define GVGEN_CHOOSE(name, beats, Result, Left, Right)                                             \
    GVGEN_INLINE Result name(Left a, Right b)                                                      \
    {                                                                                              \
        if (static_cast<Result>(a) beats static_cast<Result>(b))                                   \
            return static_cast<Result>(a);                                                         \
        return static_cast<Result>(b);                                                             \
    }

#define GVGEN_CHOOSE_INTEGER(name, beats, type)                                                    \
    GVGEN_CHOOSE(name, beats, type, type, type)                                                    \
    GVGEN_CHOOSE(name, beats, unsigned type, unsigned type, unsigned type)                         \
    GVGEN_CHOOSE(name, beats, unsigned type, type, unsigned type)                                  \
    GVGEN_CHOOSE(name, beats, unsigned type, unsigned type, type)

/* Any number beats a NaN, and -0 is less than +0. */
#define GVGEN_CHOOSE_REAL(name, beats, Result, Left, Right)                                        \
    GVGEN_INLINE Result name(Left a, Right b)                                                      \
    {                                                                                              \
        if (a beats b || __builtin_isnan(b))                                                       \
            return a;                                                                              \
        if (a == b && __builtin_copysign(1, a) beats 0)                                            \
            return a;                                                                              \
        return b;                                                                                  \
    }

#define GVGEN_CHOOSERS(name, beats)                                                                \
    GVGEN_CHOOSE_INTEGER(name, beats, int)                                                         \
    GVGEN_CHOOSE_INTEGER(name, beats, long)                                                        \
    GVGEN_CHOOSE_INTEGER(name, beats, long long)                                                   \
    GVGEN_CHOOSE_REAL(name, beats, float, float, float)                                            \
    GVGEN_CHOOSE_REAL(name, beats, double, double, double)                                         \
    GVGEN_CHOOSE_REAL(name, beats, double, float, double)                                          \
    GVGEN_CHOOSE_REAL(name, beats, double, double, float)                                          \
    GVGEN_CHOOSE(u##name, beats, unsigned, unsigned, unsigned)                                     \
    GVGEN_CHOOSE(ll##name, beats, long long, long long, long long)                                 \
    GVGEN_CHOOSE(ull##name, beats, unsigned long long, unsigned long long, unsigned long long)

GVGEN_CHOOSERS(min, <)
GVGEN_CHOOSERS(max, >)

#undef GVGEN_CHOOSE
#undef GVGEN_CHOOSE_INTEGER
#undef GVGEN_CHOOSE_REAL
#undef GVGEN_CHOOSERS

/* ---- Functions that give a result through a pointer ----
 *
 * The checker cannot see a store that the C library makes, so it would miss a race there, and call
 * the memory uninitialized afterwards. These stand in for the library's, and make the store
 * themselves. gnu_inline keeps them from being emitted under the library's names. */

#define GVGEN_STAND_IN extern GVGEN_INLINE __attribute__((gnu_inline))

#define GVGEN_STORING(Real, f)                                                                     \
    GVGEN_STAND_IN void sincos##f(Real x, Real *sine, Real *cosine)                                \
    {                                                                                              \
        *sine = sin##f(x);                                                                         \
        *cosine = cos##f(x);                                                                       \
    }                                                                                              \
    GVGEN_STAND_IN Real frexp##f(Real x, int *exponent)                                            \
    {                                                                                              \
        int power;                                                                                 \
        long double fraction = frexpl(x, &power);                                                  \
        *exponent = power;                                                                         \
        return static_cast<Real>(fraction);                                                        \
    }                                                                                              \
    GVGEN_STAND_IN Real modf##f(Real x, Real *whole)                                               \
    {                                                                                              \
        *whole = trunc##f(x);                                                                      \
        if (__builtin_isinf(x))                                                                    \
            return copysign##f(0, x);                                                              \
        return copysign##f(x - trunc##f(x), x);                                                    \
    }                                                                                              \
    GVGEN_STAND_IN Real remquo##f(Real x, Real y, int *quotient)                                   \
    {                                                                                              \
        int low_bits = 0;                                                                          \
        long double rest = remquol(x, y, &low_bits);                                               \
        *quotient = low_bits;                                                                      \
        return static_cast<Real>(rest);                                                            \
    }

GVGEN_STORING(float, f)
GVGEN_STORING(double, )

#undef GVGEN_STAND_IN
#undef GVGEN_STORING

/* ---- CUDA's own functions ---- */

namespace gvgen
{

constexpr double root_pi = 1.7724538509055160273;

/* sin(pi * x), moved on by some quarter turns. x is reduced before it meets pi, which is exact. */
inline double sine_of_half_turns(double x, int more_quarters)
{
    if (!__builtin_isfinite(x))
        return x - x;
    double turn = fmod(x, 2);
    double quarters = rint(2 * turn);
    double angle = (turn - quarters / 2) * 3.14159265358979323846;
    switch ((static_cast<int>(quarters) + more_quarters) & 3) {
    case 0:
        return sin(angle);
    case 1:
        return cos(angle);
    case 2:
        return 0 - sin(angle);
    default:
        return -cos(angle);
    }
}

/* The power series has terms of one sign, so it is accurate until it overflows. */
inline double modified_bessel(int order, double x)
{
    double term = order == 0 ? 1 : x / 2;
    double sum = term;
    for (double k = 1; fabs(term) > fabs(sum) * 1e-17; k++) {
        term *= x / 2 / k * (x / 2 / (k + order));
        sum += term;
    }
    if (__builtin_isnan(x))
        return x;
    return sum;
}

} // namespace gvgen

GVGEN_INLINE double rsqrt(double x)
{
    return 1 / sqrt(x);
}

inline double rcbrt(double x)
{
    return 1 / cbrt(x);
}

inline double sinpi(double x)
{
    double sine = gvgen::sine_of_half_turns(x, 0);
    if (sine == 0)
        return copysign(0.0, x);
    return sine;
}

inline double cospi(double x)
{
    return gvgen::sine_of_half_turns(x, 1);
}

inline double erfcx(double x)
{
    if (x < -27)
        return HUGE_VAL;
    if (x < 25) {
        double square = x * x;
        double lost = fma(x, x, -square);
        return exp(square) * erfc(x) * (1 + lost);
    }
    /* erfc is about to underflow, but by now the asymptotic series is as good. */
    double sum = 1;
    for (int odd = 15; odd > 0; odd -= 2)
        sum = 1 - sum * odd / (2 * x * x);
    return sum / gvgen::root_pi / x;
}

inline double erfcinv(double y);

/* Each inverse is Newton's method, over the range in which its argument keeps all its digits. */
inline double erfinv(double y)
{
    if (fabs(y) > 0.5)
        return copysign(erfcinv(1 - fabs(y)), y);
    double x = y * gvgen::root_pi / 2;
    for (int step = 0; step < 4; step++)
        x -= (erf(x) - y) * exp(x * x) * gvgen::root_pi / 2;
    return copysign(x, y);
}

inline double erfcinv(double y)
{
    if (y > 1.5)
        return -erfcinv(2 - y);
    if (y >= 0.5)
        return erfinv(1 - y);
    if (y == 0)
        return HUGE_VAL;
    double target = log(y);
    double x = sqrt(-target);
    for (int step = 0; step < 5; step++) {
        double scaled = erfcx(x);
        x += (log(scaled) - x * x - target) * scaled * gvgen::root_pi / 2;
    }
    return x;
}

inline double normcdf(double x)
{
    return erfc(-x * 0.70710678118654752440) / 2;
}

inline double normcdfinv(double p)
{
    return 0 - 1.41421356237309504880 * erfcinv(2 * p);
}

inline double cyl_bessel_i0(double x)
{
    return gvgen::modified_bessel(0, x);
}

inline double cyl_bessel_i1(double x)
{
    return gvgen::modified_bessel(1, x);
}

#define GVGEN_FLOAT_OVERLOAD(name)                                                                 \
    GVGEN_INLINE float name(float x)                                                               \
    {                                                                                              \
        return name##f(x);                                                                         \
    }

#define GVGEN_FLOAT_FORMS(name)                                                                    \
    GVGEN_INLINE float name##f(float x)                                                            \
    {                                                                                              \
        return static_cast<float>(name(static_cast<double>(x)));                                   \
    }                                                                                              \
    GVGEN_FLOAT_OVERLOAD(name)

GVGEN_FLOAT_FORMS(rsqrt)
GVGEN_FLOAT_FORMS(rcbrt)
GVGEN_FLOAT_FORMS(sinpi)
GVGEN_FLOAT_FORMS(cospi)
GVGEN_FLOAT_FORMS(erfcx)
GVGEN_FLOAT_FORMS(erfinv)
GVGEN_FLOAT_FORMS(erfcinv)
GVGEN_FLOAT_FORMS(normcdf)
GVGEN_FLOAT_FORMS(normcdfinv)
GVGEN_FLOAT_FORMS(cyl_bessel_i0)
GVGEN_FLOAT_FORMS(cyl_bessel_i1)
GVGEN_FLOAT_OVERLOAD(exp10)
GVGEN_FLOAT_OVERLOAD(j0)
GVGEN_FLOAT_OVERLOAD(j1)
GVGEN_FLOAT_OVERLOAD(y0)
GVGEN_FLOAT_OVERLOAD(y1)

#undef GVGEN_FLOAT_OVERLOAD
#undef GVGEN_FLOAT_FORMS

inline float jn(int order, float x)
{
    return jnf(order, x);
}

inline float yn(int order, float x)
{
    return ynf(order, x);
}

#define GVGEN_BOTH_PRECISIONS(Real, f)                                                             \
    GVGEN_INLINE void sincospi##f(Real x, Real *sine, Real *cosine)                                \
    {                                                                                              \
        *sine = sinpi##f(x);                                                                       \
        *cosine = cospi##f(x);                                                                     \
    }                                                                                              \
    inline Real rhypot##f(Real x, Real y)                                                          \
    {                                                                                              \
        return 1 / hypot##f(x, y);                                                                 \
    }                                                                                              \
    inline Real norm3d##f(Real x, Real y, Real z)                                                  \
    {                                                                                              \
        return hypot##f(hypot##f(x, y), z);                                                        \
    }                                                                                              \
    inline Real rnorm3d##f(Real x, Real y, Real z)                                                 \
    {                                                                                              \
        return 1 / norm3d##f(x, y, z);                                                             \
    }                                                                                              \
    inline Real norm4d##f(Real x, Real y, Real z, Real w)                                          \
    {                                                                                              \
        return hypot##f(hypot##f(x, y), hypot##f(z, w));                                           \
    }                                                                                              \
    inline Real rnorm4d##f(Real x, Real y, Real z, Real w)                                         \
    {                                                                                              \
        return 1 / norm4d##f(x, y, z, w);                                                          \
    }                                                                                              \
    GVGEN_INLINE Real norm##f(int count, const Real *values)                                       \
    {                                                                                              \
        double length = 0;                                                                         \
        for (int i = 0; i < count; i++)                                                            \
            length = hypot(length, static_cast<double>(values[i]));                                \
        return static_cast<Real>(length);                                                          \
    }                                                                                              \
    GVGEN_INLINE Real rnorm##f(int count, const Real *values)                                      \
    {                                                                                              \
        return 1 / norm##f(count, values);                                                         \
    }

GVGEN_BOTH_PRECISIONS(float, f)
GVGEN_BOTH_PRECISIONS(double, )

#undef GVGEN_BOTH_PRECISIONS

GVGEN_INLINE void sincos(float x, float *sine, float *cosine)
{
    sincosf(x, sine, cosine);
}

GVGEN_INLINE void sincospi(float x, float *sine, float *cosine)
{
    sincospif(x, sine, cosine);
}

GVGEN_INLINE float fdividef(float x, float y)
{
    return x / y;
}

GVGEN_INLINE double fdivide(double x, double y)
{
    return x / y;
}

/* ---- The fast forms. They are more accurate here than on a GPU, but have its domains. ---- */

#define GVGEN_FAST(name)                                                                           \
    GVGEN_INLINE float __##name(float x)                                                           \
    {                                                                                              \
        return name(x);                                                                            \
    }

GVGEN_FAST(expf)
GVGEN_FAST(exp10f)
GVGEN_FAST(logf)
GVGEN_FAST(log2f)
GVGEN_FAST(log10f)
GVGEN_FAST(sinf)
GVGEN_FAST(cosf)
GVGEN_FAST(tanf)
GVGEN_FAST(tanhf)

#undef GVGEN_FAST

GVGEN_INLINE void __sincosf(float x, float *sine, float *cosine)
{
    sincosf(x, sine, cosine);
}

/* Through the logarithm, as on a GPU, where a negative base therefore gives NaN. */
GVGEN_INLINE float __powf(float x, float y)
{
    return static_cast<float>(exp2(y * log2(static_cast<double>(x))));
}

GVGEN_INLINE float __fdividef(float x, float y)
{
    /* A GPU multiplies by the reciprocal, which it flushes to zero for a divisor over 2^126. */
    if (fabsf(y) > 8.50705917e37f)
        return x * copysignf(0, y);
    return x / y;
}

#endif
