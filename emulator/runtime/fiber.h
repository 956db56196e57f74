/* Stacks for CUDA's threads, and switching between them. Each worker has its own. */
#ifndef GVGEN_EMULATOR_FIBER_H
#define GVGEN_EMULATOR_FIBER_H

#include <stdbool.h>
#include <stdint.h>

/* A GPU gives a thread up to 512 kB. Only what is touched takes memory. */
enum { STACK_SIZE = 640 * 1024 };

typedef struct Stack {
    char *bottom, *top;
    struct Stack *next_free, *next;
} Stack;

Stack *stack_take(void);
void stack_give(Stack *stack);
void stack_give_all(void);
/* The stack that holds the address, or whose guard does; or NULL. */
const Stack *stack_near(uintptr_t address);

/* The state of a fiber that will call `start`, which must not return. */
void *fiber_new(const Stack *stack, void (*start)(void));
/* Saves this fiber in `from`, and makes the call that saved `to` return `result`. */
int fiber_switch(void **from, void *to, int result);

#endif
