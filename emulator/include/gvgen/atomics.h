/* CUDA's atomic functions. Each type has an overload of its own, as with nvcc, so that operands are
 * converted alike and a program can add an overload for a type that CUDA lacks. */
#ifndef GVGEN_ATOMICS_H
#define GVGEN_ATOMICS_H

#include "intrinsics.h"

/* The host is never busy while a kernel runs, so the system's scope is the device's. */
#define GVGEN_SCOPES(DEFINE, name, ...)                                                            \
    DEFINE(name, GVGEN_DEVICE, __VA_ARGS__)                                                        \
    DEFINE(name##_block, GVGEN_BLOCK, __VA_ARGS__)                                                 \
    DEFINE(name##_system, GVGEN_DEVICE, __VA_ARGS__)

#define GVGEN_UPDATE(name, scope, operation, operand, Type, type)                                  \
    GVGEN_INLINE Type name(Type *address, Type value)                                              \
    {                                                                                              \
        uint64_t bits = gvgen::to_bits(operand);                                                   \
        return gvgen::from_bits<Type>(gvgen_atomic(address, operation, type, scope, bits, 0));     \
    }

#define GVGEN_SWAP(name, scope, Type, type)                                                        \
    GVGEN_INLINE Type name(Type *address, Type expected, Type value)                               \
    {                                                                                              \
        uint64_t old = gvgen_atomic(address, GVGEN_CAS, type, scope, gvgen::to_bits(value),        \
                                    gvgen::to_bits(expected));                                     \
        return gvgen::from_bits<Type>(old);                                                        \
    }

#define GVGEN_ATOMIC(name, operation, Type, type)                                                  \
    GVGEN_SCOPES(GVGEN_UPDATE, name, operation, value, Type, type)

#define GVGEN_USUAL_TYPES(name, operation)                                                         \
    GVGEN_ATOMIC(name, operation, int, GVGEN_I32)                                                  \
    GVGEN_ATOMIC(name, operation, unsigned, GVGEN_U32)                                             \
    GVGEN_ATOMIC(name, operation, unsigned long long, GVGEN_U64)

#define GVGEN_ALL_INTEGERS(name, operation)                                                        \
    GVGEN_USUAL_TYPES(name, operation)                                                             \
    GVGEN_ATOMIC(name, operation, long long, GVGEN_I64)

GVGEN_USUAL_TYPES(atomicAdd, GVGEN_ADD)
GVGEN_ATOMIC(atomicAdd, GVGEN_ADD, float, GVGEN_F32)
GVGEN_ATOMIC(atomicAdd, GVGEN_ADD, double, GVGEN_F64)
GVGEN_SCOPES(GVGEN_UPDATE, atomicSub, GVGEN_ADD, -static_cast<unsigned>(value), int, GVGEN_I32)
GVGEN_SCOPES(GVGEN_UPDATE, atomicSub, GVGEN_ADD, -value, unsigned, GVGEN_U32)
GVGEN_USUAL_TYPES(atomicExch, GVGEN_EXCHANGE)
GVGEN_ATOMIC(atomicExch, GVGEN_EXCHANGE, float, GVGEN_F32)
GVGEN_ALL_INTEGERS(atomicMin, GVGEN_MIN)
GVGEN_ALL_INTEGERS(atomicMax, GVGEN_MAX)
GVGEN_ALL_INTEGERS(atomicAnd, GVGEN_AND)
GVGEN_ALL_INTEGERS(atomicOr, GVGEN_OR)
GVGEN_ALL_INTEGERS(atomicXor, GVGEN_XOR)
GVGEN_ATOMIC(atomicInc, GVGEN_INC, unsigned, GVGEN_U32)
GVGEN_ATOMIC(atomicDec, GVGEN_DEC, unsigned, GVGEN_U32)
GVGEN_SCOPES(GVGEN_SWAP, atomicCAS, int, GVGEN_I32)
GVGEN_SCOPES(GVGEN_SWAP, atomicCAS, unsigned, GVGEN_U32)
GVGEN_SCOPES(GVGEN_SWAP, atomicCAS, unsigned long long, GVGEN_U64)
GVGEN_SWAP(atomicCAS, GVGEN_DEVICE, unsigned short, GVGEN_U16)

#undef GVGEN_SCOPES
#undef GVGEN_UPDATE
#undef GVGEN_SWAP
#undef GVGEN_ATOMIC
#undef GVGEN_USUAL_TYPES
#undef GVGEN_ALL_INTEGERS

#endif
