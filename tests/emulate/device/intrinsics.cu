// Bits, integers, conversions and rounding modes, all of which must match a GPU exactly.
#include "table.cuh"

enum { COUNT = 10 };
__device__ unsigned words[COUNT] = {0,          1,          32,         0xffffffff, 0x80000000,
                                    0x7fffffff, 0x00800001, 0x12345678, 0xfedcba98, 37};
__device__ double reals[14] = {0,   -0.0, 0.5,  -0.5,  2.5,      -3.7,      2147483647.6,
                               5e9, -3e9, 1e19, 1e300, INFINITY, -INFINITY, NAN};
__device__ double operands[8] = {0, 0.1, -0.1, 3, 1e-30, -3e38, 1e-44, 1.7e308};

__global__ void integers()
{
    unsigned u = words[threadIdx.x];
    unsigned v = words[(threadIdx.x + 3) % COUNT];
    int i = (int)u;
    int j = (int)v;
    unsigned long long wide = (unsigned long long)u * v + u;
    INTEGER(__popc(u));
    INTEGER(__popcll(wide));
    INTEGER(__clz(i));
    INTEGER(__clzll(wide));
    INTEGER(__ffs(i));
    INTEGER(__ffsll(wide));
    BITS(__brev(u));
    BITS(__brevll(wide));
    BITS(__byte_perm(0x83a2c1f0, 0x77e65594, u));
    BITS(__funnelshift_l(0x01234567, 0x89abcdef, u));
    BITS(__funnelshift_lc(0x01234567, 0x89abcdef, u));
    BITS(__funnelshift_r(0x01234567, 0x89abcdef, u));
    BITS(__funnelshift_rc(0x01234567, 0x89abcdef, u));
    BITS(__fns(u, 3, 0));
    BITS(__fns(u, 3, 2));
    BITS(__fns(u, 23, -3));
    INTEGER(__mul24(i, j));
    BITS(__umul24(u, v));
    INTEGER(__mulhi(i, j));
    BITS(__umulhi(u, v));
    BITS(__mul64hi(wide, -(long long)v << 20));
    BITS(__umul64hi(wide, ~wide));
    BITS(__sad(i, j, 5));
    BITS(__usad(u, v, 5));
    INTEGER(__hadd(i, j));
    INTEGER(__rhadd(i, j));
    BITS(__uhadd(u, v));
    BITS(__urhadd(u, v));
    INTEGER(__dp4a(i, j, 7));
    INTEGER(__dp4a(u, v, 7u));
    INTEGER(__dp4a(make_char4(1, -2, 3, -4), make_char4(5, 6, -7, (char)(u & 63)), i));
    INTEGER(__dp2a_lo(i, j, 7));
    INTEGER(__dp2a_hi(i, j, 7));
    INTEGER(__dp2a_lo(u, v, 7u));
    INTEGER(__dp2a_hi(u, v, 7u));
    EXACT(__int_as_float(i));
    BITS(__float_as_int(__uint_as_float(u)));
    EXACT(__hiloint2double(i, j));
    BITS(__double2hiint(__longlong_as_double(wide)));
    BITS(__double2loint(__longlong_as_double(wide)));
}

#define MODES(SHOW, name, ...)                                                                     \
    SHOW(name##_rn(__VA_ARGS__));                                                                  \
    SHOW(name##_rz(__VA_ARGS__));                                                                  \
    SHOW(name##_ru(__VA_ARGS__));                                                                  \
    SHOW(name##_rd(__VA_ARGS__))

__global__ void to_integers()
{
    double d = reals[threadIdx.x];
    float f = (float)d;
    MODES(INTEGER, __float2int, f);
    MODES(INTEGER, __float2uint, f);
    MODES(BITS, __float2ll, f);
    MODES(BITS, __float2ull, f);
    MODES(INTEGER, __double2int, d);
    MODES(INTEGER, __double2uint, d);
    MODES(BITS, __double2ll, d);
    MODES(BITS, __double2ull, d);
}

__global__ void from_integers()
{
    unsigned u = words[threadIdx.x];
    unsigned long long wide = u * 0x100000001ull;
    MODES(EXACT, __int2float, u);
    MODES(EXACT, __uint2float, u);
    MODES(EXACT, __ll2float, wide);
    MODES(EXACT, __ull2float, wide);
    MODES(EXACT, __ll2double, wide);
    MODES(EXACT, __ull2double, wide);
    EXACT(__int2double_rn(u) + __uint2double_rn(u));
}

__global__ void arithmetic()
{
    double d = operands[threadIdx.x];
    float f = (float)d;
    MODES(EXACT, __double2float, d);
    MODES(EXACT, __fadd, f, -3);
    MODES(EXACT, __fsub, f, 1e38f);
    MODES(EXACT, __fmul, f, f);
    MODES(EXACT, __fdiv, f, 7);
    MODES(EXACT, __frcp, f);
    MODES(EXACT, __fsqrt, f);
    MODES(EXACT, __fmaf, f, f, -0.01f);
    MODES(EXACT, __dadd, d, -3);
    MODES(EXACT, __dsub, 1, d);
    MODES(EXACT, __dmul, d, d);
    MODES(EXACT, __ddiv, d, 7);
    MODES(EXACT, __drcp, d);
    MODES(EXACT, __dsqrt, d);
    MODES(EXACT, __fma, d, d, -0.01);
    EXACT(__frsqrt_rn(f));
    // Constants tempt the compiler to do the arithmetic itself, in the usual mode.
    EXACT(__fadd_ru(1, 1e-20f) + (f - f));
}

__global__ void cache_hints(float4 *vectors, short *shorts)
{
    unsigned t = threadIdx.x;
    __stcs(&vectors[t], make_float4(1, 2, 3, (float)t));
    REAL(__ldcs(&vectors[t]).w);
    __stcg(&shorts[t], 3);
    __stwb(&shorts[t], (short)(__ldcg(&shorts[t]) + t));
    __stwt(&shorts[t], (short)(__ldca(&shorts[t]) * 2));
    INTEGER(__ldcv(&shorts[t]) + __ldlu(&shorts[t]));
    BITS(__ldg(&words[t]));
}

int main()
{
    float4 *vectors;
    short *shorts;
    cudaMalloc(&vectors, 4 * sizeof *vectors);
    cudaMalloc(&shorts, 4 * sizeof *shorts);
    integers<<<1, COUNT>>>();
    to_integers<<<1, 14>>>();
    from_integers<<<1, COUNT>>>();
    arithmetic<<<1, 8>>>();
    cache_hints<<<1, 4>>>(vectors, shorts);
    int status = print_table();
    cudaFree(vectors);
    cudaFree(shorts);
    return status;
}
