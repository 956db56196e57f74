/* CUDA's intrinsics that concern one thread alone: bits, integers, conversions, rounding modes,
 * and loads and stores with cache hints. Each gives a GPU's exact result, which C++ often leaves
 * undefined: for a zero, a shift by 32, a NaN, or a number that does not fit. */
#ifndef GVGEN_INTRINSICS_H
#define GVGEN_INTRINSICS_H

#include "device.h"

#include <fenv.h>
#include <math.h>

namespace gvgen
{

/* Keeps a parameter out of template deduction, so that its argument is converted. */
template <class Type> struct Identity {
    typedef Type type;
};

template <class To, class From> GVGEN_INLINE To same_bits(From value)
{
    return __builtin_bit_cast(To, value);
}

template <size_t Bytes> struct Unsigned;
template <> struct Unsigned<2> : Identity<uint16_t> {
};
template <> struct Unsigned<4> : Identity<uint32_t> {
};
template <> struct Unsigned<8> : Identity<uint64_t> {
};

/* A number as the runtime carries it. */
template <class Number> GVGEN_INLINE uint64_t to_bits(Number number)
{
    return same_bits<typename Unsigned<sizeof(Number)>::type>(number);
}

template <class Number> GVGEN_INLINE Number from_bits(uint64_t bits)
{
    return same_bits<Number>(static_cast<typename Unsigned<sizeof(Number)>::type>(bits));
}

GVGEN_INLINE unsigned long long join_words(unsigned high, unsigned low)
{
    return static_cast<unsigned long long>(high) << 32 | low;
}

GVGEN_INLINE unsigned at_most_32(unsigned shift)
{
    return shift < 32 ? shift : 32;
}

} // namespace gvgen

/* A function whose body is one expression, converted to its result. */
#define GVGEN_DEFINE(Result, signature, ...)                                                       \
    GVGEN_INLINE Result signature                                                                  \
    {                                                                                              \
        return static_cast<Result>(__VA_ARGS__);                                                   \
    }

/* ---- Bits ---- */

GVGEN_DEFINE(int, __popc(unsigned x), __builtin_popcount(x))
GVGEN_DEFINE(int, __popcll(unsigned long long x), __builtin_popcountll(x))
GVGEN_DEFINE(int, __ffs(int x), __builtin_ffs(x))
GVGEN_DEFINE(int, __ffsll(long long x), __builtin_ffsll(x))
GVGEN_DEFINE(int, __clz(int x), x == 0 ? 32 : __builtin_clz(static_cast<unsigned>(x)))
GVGEN_DEFINE(int, __clzll(long long x),
             x == 0 ? 64 : __builtin_clzll(static_cast<unsigned long long>(x)))

GVGEN_DEFINE(unsigned, __funnelshift_l(unsigned low, unsigned high, unsigned shift),
             gvgen::join_words(high, low) >> (32 - shift % 32))
GVGEN_DEFINE(unsigned, __funnelshift_lc(unsigned low, unsigned high, unsigned shift),
             gvgen::join_words(high, low) >> (32 - gvgen::at_most_32(shift)))
GVGEN_DEFINE(unsigned, __funnelshift_r(unsigned low, unsigned high, unsigned shift),
             gvgen::join_words(high, low) >> shift % 32)
GVGEN_DEFINE(unsigned, __funnelshift_rc(unsigned low, unsigned high, unsigned shift),
             gvgen::join_words(high, low) >> gvgen::at_most_32(shift))

GVGEN_INLINE unsigned long long __brevll(unsigned long long x)
{
    x = (x & 0x5555555555555555) << 1 | (x >> 1 & 0x5555555555555555);
    x = (x & 0x3333333333333333) << 2 | (x >> 2 & 0x3333333333333333);
    x = (x & 0x0f0f0f0f0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f0f0f0f0f);
    return __builtin_bswap64(x);
}

GVGEN_DEFINE(unsigned, __brev(unsigned x), __brevll(x) >> 32)

inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selector)
{
    unsigned result = 0;
    for (unsigned place = 0; place < 4; place++) {
        unsigned source = selector >> 4 * place & 7;
        unsigned byte = gvgen::join_words(high, low) >> 8 * source & 0xff;
        result |= byte << 8 * place;
    }
    return result;
}

/* The place of a set bit: the nth from `base`, counting downwards if `nth` is negative. */
inline unsigned __fns(unsigned mask, unsigned base, int nth)
{
    if (nth == 0)
        return mask >> base % 32 & 1 ? base : ~0u;
    int step = nth > 0 ? 1 : -1;
    for (unsigned place = base; place < 32; place += static_cast<unsigned>(step)) {
        if (mask >> place & 1)
            nth -= step;
        if (nth == 0)
            return place;
    }
    return ~0u;
}

/* ---- Integers ---- */

namespace gvgen
{

__extension__ typedef __int128 Int128;
__extension__ typedef unsigned __int128 Unsigned128;

GVGEN_DEFINE(long long, wide(long long x), x)
GVGEN_DEFINE(long long, signed24(int x), ((x & 0xffffff) ^ 0x800000) - 0x800000)

} // namespace gvgen

GVGEN_DEFINE(int, __mul24(int x, int y), gvgen::signed24(x) * gvgen::signed24(y))
GVGEN_DEFINE(unsigned, __umul24(unsigned x, unsigned y), (x & 0xffffff) * (y & 0xffffff))
GVGEN_DEFINE(int, __mulhi(int x, int y), gvgen::wide(x) * y >> 32)
GVGEN_DEFINE(unsigned, __umulhi(unsigned x, unsigned y), gvgen::join_words(0, x) * y >> 32)
GVGEN_DEFINE(long long, __mul64hi(long long x, long long y), gvgen::Int128{x} * y >> 64)
GVGEN_DEFINE(unsigned long long, __umul64hi(unsigned long long x, unsigned long long y),
             gvgen::Unsigned128{x} * y >> 64)
GVGEN_DEFINE(unsigned, __sad(int x, int y, unsigned sum), __builtin_llabs(gvgen::wide(x) - y) + sum)
GVGEN_DEFINE(unsigned, __usad(unsigned x, unsigned y, unsigned sum),
             __builtin_llabs(gvgen::wide(x) - y) + sum)
GVGEN_DEFINE(int, __hadd(int x, int y), (gvgen::wide(x) + y) >> 1)
GVGEN_DEFINE(int, __rhadd(int x, int y), (gvgen::wide(x) + y + 1) >> 1)
GVGEN_DEFINE(unsigned, __uhadd(unsigned x, unsigned y), (gvgen::wide(x) + y) >> 1)
GVGEN_DEFINE(unsigned, __urhadd(unsigned x, unsigned y), (gvgen::wide(x) + y + 1) >> 1)

#define GVGEN_DOT_PRODUCTS(Word, Bytes, Halves)                                                    \
    GVGEN_DEFINE(Word, __dp4a(Bytes a, Bytes b, Word sum),                                         \
                 gvgen::wide(sum) + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w)                 \
    GVGEN_DEFINE(Word, __dp2a_lo(Halves a, Bytes b, Word sum),                                     \
                 gvgen::wide(sum) + a.x * b.x + a.y * b.y)                                         \
    GVGEN_DEFINE(Word, __dp2a_hi(Halves a, Bytes b, Word sum),                                     \
                 gvgen::wide(sum) + a.x * b.z + a.y * b.w)                                         \
    GVGEN_PACKED(__dp4a, Word, Bytes, Bytes)                                                       \
    GVGEN_PACKED(__dp2a_lo, Word, Halves, Bytes)                                                   \
    GVGEN_PACKED(__dp2a_hi, Word, Halves, Bytes)

#define GVGEN_PACKED(name, Word, Left, Right)                                                      \
    GVGEN_DEFINE(Word, name(Word a, Word b, Word sum),                                             \
                 name(gvgen::same_bits<Left>(a), gvgen::same_bits<Right>(b), sum))

GVGEN_DOT_PRODUCTS(int, char4, short2)
GVGEN_DOT_PRODUCTS(unsigned, uchar4, ushort2)

#undef GVGEN_DOT_PRODUCTS
#undef GVGEN_PACKED

/* ---- The same bits as another type ---- */

GVGEN_DEFINE(int, __float_as_int(float x), __builtin_bit_cast(int, x))
GVGEN_DEFINE(unsigned, __float_as_uint(float x), __builtin_bit_cast(unsigned, x))
GVGEN_DEFINE(float, __int_as_float(int x), __builtin_bit_cast(float, x))
GVGEN_DEFINE(float, __uint_as_float(unsigned x), __builtin_bit_cast(float, x))
GVGEN_DEFINE(long long, __double_as_longlong(double x), __builtin_bit_cast(long long, x))
GVGEN_DEFINE(double, __longlong_as_double(long long x), __builtin_bit_cast(double, x))
GVGEN_DEFINE(int, __double2hiint(double x), __double_as_longlong(x) >> 32)
GVGEN_DEFINE(int, __double2loint(double x), __double_as_longlong(x))
GVGEN_DEFINE(double, __hiloint2double(int high, int low),
             gvgen::same_bits<double>(gvgen::join_words(static_cast<unsigned>(high),
                                                        static_cast<unsigned>(low))))

/* ---- Conversions to integers ---- */

namespace gvgen
{

template <class Integer, class Real> GVGEN_INLINE Integer saturate(Real whole)
{
    constexpr bool is_signed = static_cast<Integer>(-1) < 1;
    constexpr unsigned long long top_bit = 1ull << (8 * sizeof(Integer) - 1);
    constexpr Integer least = static_cast<Integer>(is_signed ? top_bit : 0);
    /* A GPU makes a NaN 0 only between two 32-bit types. */
    constexpr bool narrow = sizeof(Integer) == 4 && sizeof(Real) == 4;
    if (__builtin_isnan(whole))
        return static_cast<Integer>(narrow ? 0 : top_bit);
    if (whole <= static_cast<Real>(least))
        return least;
    if (whole >= static_cast<Real>(~least))
        return ~least;
    return static_cast<Integer>(whole);
}

} // namespace gvgen

#define GVGEN_TO_INTEGER(name, Integer, Real, f)                                                   \
    GVGEN_DEFINE(Integer, name##_rn(Real x), gvgen::saturate<Integer>(rint##f(x)))                 \
    GVGEN_DEFINE(Integer, name##_rz(Real x), gvgen::saturate<Integer>(x))                          \
    GVGEN_DEFINE(Integer, name##_ru(Real x), gvgen::saturate<Integer>(ceil##f(x)))                 \
    GVGEN_DEFINE(Integer, name##_rd(Real x), gvgen::saturate<Integer>(floor##f(x)))

GVGEN_TO_INTEGER(__float2int, int, float, f)
GVGEN_TO_INTEGER(__float2uint, unsigned, float, f)
GVGEN_TO_INTEGER(__float2ll, long long, float, f)
GVGEN_TO_INTEGER(__float2ull, unsigned long long, float, f)
GVGEN_TO_INTEGER(__double2int, int, double, )
GVGEN_TO_INTEGER(__double2uint, unsigned, double, )
GVGEN_TO_INTEGER(__double2ll, long long, double, )
GVGEN_TO_INTEGER(__double2ull, unsigned long long, double, )

#undef GVGEN_TO_INTEGER

/* ---- Rounding to nearest (_rn), towards zero (_rz), up (_ru) and down (_rd) ---- */

namespace gvgen
{

/* The call through a pointer, which the compiler cannot see into, keeps the arithmetic between the
 * two changes of mode. Without it, either compiler would move or fold the arithmetic. */
template <class Result, class... Operands>
Result in_mode(int mode, Result (*operation)(Operands...),
               typename Identity<Operands>::type... operands)
{
    __asm__("" : "+r"(operation));
    int usual = fegetround();
    fesetround(mode);
    Result result = operation(operands...);
    fesetround(usual);
    return result;
}

} // namespace gvgen

#define GVGEN_IN_MODE(Result, name, suffix, mode, parameters, ...)                                 \
    inline Result name##suffix parameters                                                          \
    {                                                                                              \
        return gvgen::in_mode(mode, name##_rn, __VA_ARGS__);                                       \
    }

#define GVGEN_ROUNDED(Result, name, parameters, expression, ...)                                   \
    GVGEN_DEFINE(Result, name##_rn parameters, expression)                                         \
    GVGEN_IN_MODE(Result, name, _rz, FE_TOWARDZERO, parameters, __VA_ARGS__)                       \
    GVGEN_IN_MODE(Result, name, _ru, FE_UPWARD, parameters, __VA_ARGS__)                           \
    GVGEN_IN_MODE(Result, name, _rd, FE_DOWNWARD, parameters, __VA_ARGS__)

#define GVGEN_ARITHMETIC(Real, prefix, f)                                                          \
    GVGEN_ROUNDED(Real, prefix##add, (Real x, Real y), (x + y), x, y)                              \
    GVGEN_ROUNDED(Real, prefix##sub, (Real x, Real y), (x - y), x, y)                              \
    GVGEN_ROUNDED(Real, prefix##mul, (Real x, Real y), (x * y), x, y)                              \
    GVGEN_ROUNDED(Real, prefix##div, (Real x, Real y), (x / y), x, y)                              \
    GVGEN_ROUNDED(Real, prefix##rcp, (Real x), (1 / x), x)                                         \
    GVGEN_ROUNDED(Real, prefix##sqrt, (Real x), sqrt##f(x), x)                                     \
    GVGEN_ROUNDED(Real, __fma##f, (Real x, Real y, Real z), fma##f(x, y, z), x, y, z)

GVGEN_ARITHMETIC(float, __f, f)
GVGEN_ARITHMETIC(double, __d, )

GVGEN_ROUNDED(float, __double2float, (double x), x, x)
GVGEN_ROUNDED(float, __int2float, (int x), x, x)
GVGEN_ROUNDED(float, __uint2float, (unsigned x), x, x)
GVGEN_ROUNDED(float, __ll2float, (long long x), x, x)
GVGEN_ROUNDED(float, __ull2float, (unsigned long long x), x, x)
GVGEN_ROUNDED(double, __ll2double, (long long x), x, x)
/* In halves, because clang's own conversion on x86-64 makes 0 into -0 when rounding down. */
GVGEN_ROUNDED(double, __ull2double, (unsigned long long x),
              (static_cast<double>(x >> 32) * 4294967296.0 + static_cast<unsigned>(x)), x)

#undef GVGEN_IN_MODE
#undef GVGEN_ROUNDED
#undef GVGEN_ARITHMETIC

GVGEN_DEFINE(double, __int2double_rn(int x), x)
GVGEN_DEFINE(double, __uint2double_rn(unsigned x), x)
GVGEN_DEFINE(float, __frsqrt_rn(float x), 1 / sqrt(static_cast<double>(x)))

#undef GVGEN_DEFINE

GVGEN_INLINE float __saturatef(float x)
{
    if (x >= 1)
        return 1;
    if (x > 0)
        return x;
    return 0;
}

/* nvcc and clang have this hint to the optimiser, and gcc does not. */
#if !__has_builtin(__builtin_assume)
GVGEN_INLINE void __builtin_assume(bool)
{
}
#endif

/* ---- Loads and stores. There is no cache to hint at, and a hint orders nothing. ---- */

#define GVGEN_LOAD(name)                                                                           \
    template <class Value> GVGEN_INLINE Value name(const Value *address)                           \
    {                                                                                              \
        return *address;                                                                           \
    }

#define GVGEN_STORE(name)                                                                          \
    template <class Value>                                                                         \
    GVGEN_INLINE void name(Value *address, typename gvgen::Identity<Value>::type value)            \
    {                                                                                              \
        *address = value;                                                                          \
    }

GVGEN_LOAD(__ldg)
GVGEN_LOAD(__ldca)
GVGEN_LOAD(__ldcg)
GVGEN_LOAD(__ldcs)
GVGEN_LOAD(__ldcv)
GVGEN_LOAD(__ldlu)
GVGEN_STORE(__stcg)
GVGEN_STORE(__stcs)
GVGEN_STORE(__stwb)
GVGEN_STORE(__stwt)

#undef GVGEN_LOAD
#undef GVGEN_STORE

#endif
