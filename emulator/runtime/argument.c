#include "runtime/argument.h"

#include "gvgen/launch.h"

enum { MOST_POINTERS = 32 };

typedef struct {
    const void *items[MOST_POINTERS];
    size_t count;
} Pointers;

static _Thread_local Pointers announced;
static Pointers given;

void gvgen_argument(const void *pointer)
{
    if (announced.count < MOST_POINTERS)
        announced.items[announced.count++] = pointer;
}

void arguments_take(void)
{
    given = announced;
    announced.count = 0;
}

bool argument_is_symbol(const Region *region)
{
    if (!region->name || region->space > SPACE_CONSTANT || region->is_address_known)
        return false;
    for (size_t i = 0; i < given.count; i++)
        if (region_at(given.items[i]) == region)
            return true;
    return false;
}

/* Only its first byte tells, since its size is not known and a kernel's literals may follow it. */
bool argument_is_constant(uintptr_t address)
{
    for (size_t i = 0; i < given.count; i++)
        if (address == (uintptr_t)given.items[i])
            return true;
    return false;
}
