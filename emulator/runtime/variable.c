#include "runtime/variable.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/report.h"
#include "runtime/worker.h"

Regions shared_variables;

static void add_variable(Region region)
{
    if (region.space != SPACE_SHARED || GVGEN_CHECKED) {
        Region *added = region_add_outside(region);
        if (added && region.space == SPACE_SHARED)
            regions_add(&shared_variables, added);
        return;
    }
    Region *added = must_have(malloc(sizeof *added));
    *added = region;
    added->low = (char *)&worker;
    regions_add(&shared_variables, added);
}

/* NULL for one that the linker put among the zeroes, where the large ones are. */
static const char *copy_first_value(const char *start, size_t size)
{
    extern char zeroes_start[] __asm__("__bss_start"), zeroes_end[] __asm__("_end");
    Span zeroes = {(uintptr_t)zeroes_start, (uintptr_t)zeroes_end - (uintptr_t)zeroes_start};
    if (span_holds(zeroes, (uintptr_t)start))
        return NULL;
    return memcpy(must_have(malloc(size + 1)), start, size);
}

/* A variable that has not changed may be read-only. */
void variable_restore(Region *region)
{
    if (!region->name || region->space == SPACE_SHARED)
        return;
    if (!region->first_value)
        memset(region->start, 0, region->size);
    else if (memcmp(region->start, region->first_value, region->size) != 0)
        memcpy(region->start, region->first_value, region->size);
}

void gvgen_variable(const volatile void *address, size_t size, const char *name,
                    enum gvgen_memory memory, size_t padding)
{
    static const Space spaces[] = {[GVGEN_IN_DEVICE] = SPACE_GLOBAL,
                                   [GVGEN_IN_CONSTANT] = SPACE_CONSTANT,
                                   [GVGEN_IN_MANAGED] = SPACE_MANAGED,
                                   [GVGEN_IN_SHARED] = SPACE_SHARED};
    char *start = (char *)address;
    Region region = {start,
                     size,
                     spaces[memory],
                     name,
                     .made_at = CALLER,
                     .low = start - padding,
                     .high = start + size + padding};
    if (region.space != SPACE_SHARED)
        region.first_value = copy_first_value(start, size);
    workers_lock();
    add_variable(region);
    workers_unlock();
}
