// Vector types, min and max, and the mathematical functions, at ordinary and edge values.
#include "table.cuh"

#include <algorithm>
#include <cuComplex.h>
#include <device_launch_parameters.h>
#include <math_constants.h>

using namespace std;

#define LAYOUT(type, size, alignment)                                                              \
    static_assert(sizeof(type) == size && alignof(type) == alignment, #type)
LAYOUT(char2, 2, 2);
LAYOUT(uchar3, 3, 1);
LAYOUT(uchar4, 4, 4);
LAYOUT(short3, 6, 2);
LAYOUT(ushort4, 8, 8);
LAYOUT(int1, 4, 4);
LAYOUT(uint2, 8, 8);
LAYOUT(float3, 12, 4);
LAYOUT(float4, 16, 16);
LAYOUT(long2, 16, 16);
LAYOUT(double3, 24, 8);
LAYOUT(double4_16a, 32, 16);
LAYOUT(ulonglong4_32a, 32, 32);
LAYOUT(dim3, 12, 4);

namespace own
{
template <class T> __device__ T max(T a, T b)
{
    return a > b ? a : b;
}
} // namespace own
using namespace own;

enum { COUNT = 14 };
__device__ double inputs[COUNT] = {0,   -0.0, 0.3,   -0.75, 1,        -1,        1.5,
                                   2.0, -7.3, 26.25, 1e-20, INFINITY, -INFINITY, NAN};

__global__ void choose()
{
    int i = (int)threadIdx.x - 3;
    double d = inputs[threadIdx.x];
    float f = (float)d;
    INTEGER(min(i, 2));
    INTEGER(max(i, 2));
    INTEGER(min(i, 2u));
    INTEGER(max(2u, i));
    INTEGER(min((long)i, sizeof d));
    INTEGER(max((long long)i, 1ll));
    INTEGER(min((short)i, (char)4));
    INTEGER(umin(i, 5) + umax(i, 5));
    INTEGER(llmin(i, 5) * llmax(i, 5));
    INTEGER(ullmin(i, 5) + ullmax(i, 5));
    INTEGER(abs(i) + labs(i) + llabs(i));
    REAL(min(f, 0.0f));
    REAL(max(f, -0.0f));
    REAL(min(-0.0, d));
    REAL(max(0.0, f));
    REAL(max(f, NAN));
    REAL(abs(f));
    INTEGER(isnan(f) + 2 * isinf(d) + 4 * isfinite(f) + 8 * signbit(d));
    INTEGER(sizeof(min(f, f)) + 10 * sizeof(min(f, d)) + 100 * sizeof(rsqrt(f)));
}

#define BOTH(name)                                                                                 \
    REAL(name(d));                                                                                 \
    REAL(name(f))

__global__ void functions()
{
    double d = inputs[threadIdx.x];
    float f = (float)d;
    BOTH(rsqrt);
    BOTH(rcbrt);
    BOTH(sinpi);
    BOTH(cospi);
    BOTH(exp10);
    BOTH(erfinv);
    BOTH(erfcinv);
    BOTH(erfcx);
    BOTH(normcdf);
    BOTH(normcdfinv);
    BOTH(cyl_bessel_i0);
    BOTH(cyl_bessel_i1);
    REAL(j0(f));
    REAL(y1(d));
    REAL(sinpi(d + 1e15));
    REAL(erfcinv(d * 1e-280));
    REAL(erfinv(1 - d * 1e-9));
    REAL(erfcx(d * 1e200));
    REAL(cyl_bessel_i0(d * 27));
    REAL(rhypot(d, 2.0));
    REAL(rhypotf(f, INFINITY));
    REAL(norm3d(d, 1e200, 2e200));
    REAL(norm3df(f, 1, 2));
    REAL(rnorm3df(f, 1, 2));
    REAL(norm4d(d, 1, 2, 3));
    REAL(rnorm4df(f, 1, 2, 3));
    REAL(norm(threadIdx.x + 1, inputs));
    REAL(rnorm(threadIdx.x + 1, inputs));
    REAL(fdividef(1, f));
    REAL(__fdividef(f, 3));
    REAL(__fdividef(f, 1e38f));
    REAL(__saturatef(f));
    ROUGH(__expf(f));
    ROUGH(__exp10f(f));
    ROUGH(__logf(f));
    ROUGH(__log2f(f));
    ROUGH(__log10f(f));
    ROUGH(__sinf(f + 0.1f));
    ROUGH(__cosf(f));
    ROUGH(__tanf(f + 0.1f));
    ROUGH(__powf(f, 1.7f));
    ROUGH(__powf(f * 1.1f, 2));
    ROUGH(__powf(f, 0));
}

// The checker must know that these wrote their results.
__global__ void through_pointers(float *reals, int *integers)
{
    float f = (float)inputs[threadIdx.x];
    float *mine = reals + 7 * threadIdx.x;
    int *whole = integers + 2 * threadIdx.x;
    sincosf(f, &mine[0], &mine[1]);
    REAL(mine[0] + 2 * mine[1]);
    sincospi(f, &mine[2], &mine[3]);
    REAL(mine[2] + 2 * mine[3]);
    __sincosf(f, &mine[4], &mine[5]);
    ROUGH(mine[4] + 2 * mine[5]);
    REAL(modff(f, &mine[6]));
    REAL(mine[6]);
    REAL(frexpf(f, &whole[0]));
    INTEGER(whole[0]);
    REAL(remquof(f, 0.7f, &whole[1]));
    if (isfinite(f))
        INTEGER(whole[1] % 8);
}

__global__ void complex_numbers()
{
    float f = (float)threadIdx.x - 1.3f;
    cuComplex a = make_cuComplex(f, 2);
    cuDoubleComplex b = make_cuDoubleComplex(3e200, f * 1e200);
    REAL(cuCabsf(cuCaddf(a, cuConjf(cuCmulf(a, a)))));
    REAL(cuCrealf(cuCfmaf(a, a, cuCsubf(a, make_cuFloatComplex(1, 1)))));
    REAL(cuCimag(cuCdiv(cuComplexFloatToDouble(a), b)));
    REAL(cuCabs(b));
    REAL(make_float4(1, 2, f, 4).z + make_uchar3(1, 2, 255).z + make_double2(f, 5).y);
}

__global__ void constants()
{
    const float floats[] = {CUDART_PI_F,         CUDART_PIO2_F,       CUDART_3PIO4_F,
                            CUDART_SQRT_HALF_F,  CUDART_L2E_F,        CUDART_LNPI_F,
                            CUDART_INF_F,        CUDART_NAN_F,        CUDART_MIN_DENORM_F,
                            CUDART_MAX_NORMAL_F, CUDART_TWO_TO_126_F, CUDART_TWO_TO_M126_F};
    const double doubles[] = {CUDART_PI,        CUDART_SQRT_TWO, CUDART_2_OVER_PI, CUDART_SQRT_2OPI,
                              CUDART_L2T,       CUDART_LG2,      CUDART_LGE,       CUDART_LN2,
                              CUDART_TWO_TO_54, CUDART_THIRD,    CUDART_NAN,       CUDART_NEG_ZERO};
    BITS(__float_as_uint(floats[threadIdx.x]));
    BITS(__double_as_longlong(doubles[threadIdx.x]));
}

int main()
{
    float *reals;
    int *integers;
    cudaMalloc(&reals, 7 * COUNT * sizeof *reals);
    cudaMalloc(&integers, 2 * COUNT * sizeof *integers);
    choose<<<1, COUNT>>>();
    functions<<<1, COUNT>>>();
    through_pointers<<<1, COUNT>>>(reals, integers);
    complex_numbers<<<1, 4>>>();
    constants<<<1, 12>>>();
    printf("on the host: %d %g %g\n", max(2, 3), min(2.5f, 1.0), rsqrtf(4));
    int status = print_table();
    cudaFree(reals);
    cudaFree(integers);
    return status;
}
