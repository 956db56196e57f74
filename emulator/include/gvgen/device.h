/* The few things that device code asks of the runtime. CUDA's own functions are built on them. */
#ifndef GVGEN_DEVICE_H
#define GVGEN_DEVICE_H

#include <stddef.h>
#include <stdint.h>

#include "vector_types.h"

/* Inlined at every optimisation level, so that the runtime's caller is the user's own line. */
#define GVGEN_INLINE inline __attribute__((always_inline))

/* The checker is not called for a read of a constant. Unchecked threads run in one inlined loop,
 * where the compiler must see these change. */
#if defined __cplusplus && GVGEN_CHECKED
#define GVGEN_BUILT_IN extern const __thread __attribute__((tls_model("local-exec")))
#else
#define GVGEN_BUILT_IN extern __thread __attribute__((tls_model("local-exec")))
#endif

/* A call that stands for two has no line. */
#if __has_attribute(nomerge)
#define GVGEN_UNMERGED __attribute__((nomerge))
#else
#define GVGEN_UNMERGED
#endif

enum gvgen_scope { GVGEN_BLOCK, GVGEN_DEVICE };

enum gvgen_operation {
    GVGEN_ADD,
    GVGEN_MIN,
    GVGEN_MAX,
    GVGEN_AND,
    GVGEN_OR,
    GVGEN_XOR,
    GVGEN_INC,
    GVGEN_DEC,
    GVGEN_EXCHANGE,
    GVGEN_CAS
};

enum gvgen_type { GVGEN_U16, GVGEN_I32, GVGEN_U32, GVGEN_I64, GVGEN_U64, GVGEN_F32, GVGEN_F64 };

#ifdef __cplusplus
extern "C" {
#endif

GVGEN_BUILT_IN uint3 threadIdx, blockIdx;
GVGEN_BUILT_IN dim3 blockDim, gridDim;

/* Values travel as their bits, in the low end. Returns the old value. */
GVGEN_UNMERGED uint64_t gvgen_atomic(void *address, enum gvgen_operation operation,
                                     enum gvgen_type type, enum gvgen_scope scope, uint64_t operand,
                                     uint64_t expected);
void gvgen_fence(enum gvgen_scope scope);

/* Returns how many of the block's threads voted. Barriers are told apart by their lines, since the
 * compiler may copy a call. */
GVGEN_UNMERGED int gvgen_barrier(int vote, int line);
/* For a cooperative launch. */
void gvgen_grid_barrier(void);
int gvgen_is_cooperative(void);

/* Each of these waits for the living lanes of the mask. Only the first orders memory. */
GVGEN_UNMERGED void gvgen_warp_barrier(unsigned mask);
/* The value of `lane`, 0 to 31. If that lane takes no part, it is a finding where the caller
 * `named` it. Shuffles up, down and across often read such lanes and drop the value, so they get a
 * note. */
GVGEN_UNMERGED uint64_t gvgen_shuffle(unsigned mask, uint64_t value, unsigned lane, int named);
GVGEN_UNMERGED unsigned gvgen_ballot(unsigned mask, int vote);
/* The lanes that have the same value. */
GVGEN_UNMERGED unsigned gvgen_match(unsigned mask, uint64_t value);
/* GVGEN_ADD to GVGEN_XOR, over the lanes' values. */
GVGEN_UNMERGED int64_t gvgen_warp_reduce(unsigned mask, int64_t value,
                                         enum gvgen_operation operation);
/* The lanes that reach this call together. */
GVGEN_UNMERGED unsigned gvgen_active_lanes(void);

/* An `unsupported` finding at the caller's line, such as "a tile of more than 32 threads". */
__attribute__((noreturn)) void gvgen_unsupported(const char *feature);
__attribute__((noreturn)) void gvgen_trap(void);
long long gvgen_clock(void);
void gvgen_sleep(unsigned nanoseconds);

#ifdef __cplusplus
}

constexpr int warpSize = 32;

namespace gvgen
{
GVGEN_INLINE unsigned thread_rank()
{
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

GVGEN_INLINE unsigned lane()
{
    return thread_rank() % 32;
}
} // namespace gvgen

GVGEN_INLINE long long clock64()
{
    return gvgen_clock();
}

GVGEN_INLINE void __nanosleep(unsigned nanoseconds)
{
    gvgen_sleep(nanoseconds);
}

GVGEN_INLINE void __trap()
{
    gvgen_trap();
}
#endif

#endif
