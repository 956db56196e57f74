/* -fsanitize=thread also turns the host's own atomics into calls. They are only carried out. */
#include "runtime/host.h"

#define ORDER __ATOMIC_SEQ_CST

/* The callers also pass memory orders, which the strongest satisfies. */
#define UPDATE(bits, name, builtin)                                                                \
    uint##bits##_t __tsan_atomic##bits##_##name(uint##bits##_t *address, uint##bits##_t value)     \
    {                                                                                              \
        return builtin(address, value, ORDER);                                                     \
    }
#define COMPARE(bits, name)                                                                        \
    int __tsan_atomic##bits##_##name(uint##bits##_t *address, uint##bits##_t *expected,            \
                                     uint##bits##_t value)                                         \
    {                                                                                              \
        host_excuse_guess(address);                                                                \
        return __atomic_compare_exchange_n(address, expected, value, false, ORDER, ORDER);         \
    }
#define ATOMICS(bits)                                                                              \
    uint##bits##_t __tsan_atomic##bits##_load(const uint##bits##_t *address)                       \
    {                                                                                              \
        return __atomic_load_n(address, ORDER);                                                    \
    }                                                                                              \
    void __tsan_atomic##bits##_store(uint##bits##_t *address, uint##bits##_t value)                \
    {                                                                                              \
        __atomic_store_n(address, value, ORDER);                                                   \
    }                                                                                              \
    uint##bits##_t __tsan_atomic##bits##_compare_exchange_val(                                     \
        uint##bits##_t *address, uint##bits##_t expected, uint##bits##_t value)                    \
    {                                                                                              \
        host_excuse_guess(address);                                                                \
        return __sync_val_compare_and_swap(address, expected, value);                              \
    }                                                                                              \
    COMPARE(bits, compare_exchange_strong)                                                         \
    COMPARE(bits, compare_exchange_weak)                                                           \
    UPDATE(bits, exchange, __atomic_exchange_n)                                                    \
    UPDATE(bits, fetch_add, __atomic_fetch_add)                                                    \
    UPDATE(bits, fetch_sub, __atomic_fetch_sub)                                                    \
    UPDATE(bits, fetch_and, __atomic_fetch_and)                                                    \
    UPDATE(bits, fetch_or, __atomic_fetch_or)                                                      \
    UPDATE(bits, fetch_xor, __atomic_fetch_xor)                                                    \
    UPDATE(bits, fetch_nand, __atomic_fetch_nand)

ATOMICS(8)
ATOMICS(16)
ATOMICS(32)
ATOMICS(64)

void __tsan_atomic_thread_fence(void)
{
    __atomic_thread_fence(ORDER);
}

void __tsan_atomic_signal_fence(void)
{
}
