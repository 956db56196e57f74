/* A switch saves the registers that a call must keep, and changes the stack pointer. It ends with a
 * jump, since the processor would predict a return to go back to the fiber that is being left.
 * Processors without such a routine use ucontext, which makes a system call each time. */
#include "runtime/fiber.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "runtime/report.h"

/* Linux allows a process about 65,000 mappings, and a guard makes two. */
enum { GUARD_SIZE = 64 * 1024, MOST_GUARDS = 24000 };

static _Thread_local Stack *free_stacks, *all_stacks;
static _Thread_local size_t own_stack_count;
static unsigned stack_count;

Stack *stack_take(void)
{
    Stack *stack = free_stacks;
    if (stack) {
        free_stacks = stack->next_free;
        return stack;
    }
    char *memory = must_have(mmap(NULL, GUARD_SIZE + STACK_SIZE, PROT_READ | PROT_WRITE,
                                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0));
    unsigned number = __atomic_fetch_add(&stack_count, 1, __ATOMIC_RELAXED);
    if (number < MOST_GUARDS)
        mprotect(memory, GUARD_SIZE, PROT_NONE);
    else
        madvise(memory, GUARD_SIZE + STACK_SIZE, MADV_NOHUGEPAGE);
    stack = must_have(malloc(sizeof *stack));
    /* Tops that are whole pages apart would all want the same few lines of the cache. With one
     * count for all workers, the shifts of each are uneven, and a run can take twice as long. */
    size_t shift = own_stack_count++ * 5 * 64 % (64 * 1024);
    char *bottom = memory + GUARD_SIZE;
    *stack = (Stack){bottom, bottom + STACK_SIZE - shift, NULL, all_stacks};
    all_stacks = stack;
    return stack;
}

void stack_give(Stack *stack)
{
    stack->next_free = free_stacks;
    free_stacks = stack;
}

void stack_give_all(void)
{
    free_stacks = NULL;
    for (Stack *stack = all_stacks; stack; stack = stack->next)
        stack_give(stack);
}

const Stack *stack_near(uintptr_t address)
{
    for (const Stack *stack = all_stacks; stack; stack = stack->next)
        if (address - (uintptr_t)(stack->bottom - GUARD_SIZE) < GUARD_SIZE + STACK_SIZE)
            return stack;
    return NULL;
}

#if defined __x86_64__ && !defined GVGEN_UCONTEXT

__asm__(".pushsection .text\n"
        ".globl fiber_switch\n"
        ".type fiber_switch, @function\n"
        ".p2align 4\n"
        "fiber_switch:\n"
        "push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
        "mov %rsp, (%rdi); mov %rsi, %rsp\n"
        "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
        "mov %edx, %eax; pop %rcx; jmp *%rcx\n"
        ".popsection");

/* Six registers, where to go on, and a return address of 0, which ends a backtrace. */
void *fiber_new(const Stack *stack, void (*start)(void))
{
    uintptr_t *frame = (uintptr_t *)(void *)stack->top - 8;
    memset(frame, 0, 8 * sizeof *frame);
    frame[6] = (uintptr_t)start;
    return frame;
}

#elif defined __aarch64__ && !defined GVGEN_UCONTEXT

__asm__(".pushsection .text\n"
        ".globl fiber_switch\n"
        ".type fiber_switch, %function\n"
        ".p2align 4\n"
        "fiber_switch:\n"
        "sub sp, sp, 160\n"
        "stp x19, x20, [sp, 0]; stp x21, x22, [sp, 16]; stp x23, x24, [sp, 32]\n"
        "stp x25, x26, [sp, 48]; stp x27, x28, [sp, 64]; stp x29, x30, [sp, 80]\n"
        "stp d8, d9, [sp, 96]; stp d10, d11, [sp, 112]\n"
        "stp d12, d13, [sp, 128]; stp d14, d15, [sp, 144]\n"
        "mov x3, sp; str x3, [x0]; mov sp, x1\n"
        "ldp x19, x20, [sp, 0]; ldp x21, x22, [sp, 16]; ldp x23, x24, [sp, 32]\n"
        "ldp x25, x26, [sp, 48]; ldp x27, x28, [sp, 64]; ldp x29, x17, [sp, 80]\n"
        "ldp d8, d9, [sp, 96]; ldp d10, d11, [sp, 112]\n"
        "ldp d12, d13, [sp, 128]; ldp d14, d15, [sp, 144]\n"
        "add sp, sp, 160\n"
        "mov w0, w2; mov x30, 0; ret x17\n"
        ".popsection");

/* The twelfth of twenty registers is where to go on. */
void *fiber_new(const Stack *stack, void (*start)(void))
{
    uintptr_t *frame = (uintptr_t *)(void *)stack->top - 20;
    memset(frame, 0, 20 * sizeof *frame);
    frame[11] = (uintptr_t)start;
    return frame;
}

#else

#include <ucontext.h>

static _Thread_local int passed;

void *fiber_new(const Stack *stack, void (*start)(void))
{
    ucontext_t *context = (ucontext_t *)(void *)stack->top - 1;
    getcontext(context);
    context->uc_stack.ss_sp = stack->bottom;
    context->uc_stack.ss_size = (size_t)((char *)context - stack->bottom);
    context->uc_link = NULL;
    makecontext(context, start, 0);
    return context;
}

int fiber_switch(void **from, void *to, int result)
{
    ucontext_t context;
    *from = &context;
    passed = result;
    swapcontext(&context, to);
    return passed;
}

#endif
