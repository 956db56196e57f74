/* Accesses that are not within a living region, or are not aligned. */
#ifndef GVGEN_EMULATOR_BOUNDS_H
#define GVGEN_EMULATOR_BOUNDS_H

#include "runtime/access.h"
#include "runtime/journal.h"

/* Such as "element 3 of tile". */
typedef struct {
    char text[128];
} Element;

Element bounds_element(const Region *region, const Use *use);
/* Words the entry's other place, which must be the region's `made_at`. */
void bounds_describe_origin(JournalEntry *entry, const Region *region);
/* For a use near the region, or in it after it was freed. Returns whether it harms nothing. */
bool bounds_report(const Region *region, const Use *use);
/* For a kernel's use of memory that is near no region. Returns only if it is allowed. */
void bounds_check_stray(const Use *use);
/* For a use of a variable whose address came from the host. */
_Noreturn void bounds_stop_symbol(const Region *region, const Use *use);
bool bounds_is_read_only(uintptr_t address);
_Noreturn void bounds_stop_misaligned(const void *address, size_t alignment, uintptr_t caller);

#endif
