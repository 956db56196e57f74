#include "runtime/local.h"

#include "runtime/bounds.h"
#include "runtime/region.h"

void gvgen_watch(struct gvgen_local *local, void *start, size_t size, const char *name)
{
    *local = (struct gvgen_local){start, size, name, CALLER, NULL};
    if (!core_in_kernel())
        return;
    local->next = worker.thread->locals;
    worker.thread->locals = local;
}

void gvgen_unwatch(const struct gvgen_local *local)
{
    if (core_in_kernel())
        worker.thread->locals = local->next;
}

/* The rest of a longer overrun would land on the thread's other variables. */
static _Noreturn void report(const struct gvgen_local *local, const Use *use)
{
    Region region = {local->start, local->size, SPACE_LOCAL, local->name, .made_at = local->caller};
    bounds_report(&region, use);
    worker_stop(FAULT_ADDRESS);
}

void local_check(const Use *use)
{
    for (const struct gvgen_local *local = worker.thread->locals; local; local = local->next) {
        uintptr_t offset = (uintptr_t)use->address - (uintptr_t)local->start;
        bool is_near = offset + GVGEN_LOCAL_PADDING < local->size + 2 * GVGEN_LOCAL_PADDING;
        Span array = {(uintptr_t)local->start, local->size};
        if (is_near && !span_covers(array, use->address, use->size))
            report(local, use);
    }
}
