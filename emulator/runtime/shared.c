#include "runtime/shared.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/report.h"
#include "runtime/variable.h"

/* Only the assembler can put a name in the middle of an object: GVGEN_PADDING, then the name, then
 * MOST_SHARED and the padding again. */
__asm__(".pushsection .tbss, \"awT\", %nobits\n"
        ".balign 128; .skip 65536\n"
        ".globl gvgen_shared_bytes; .type gvgen_shared_bytes, %tls_object\n"
        "gvgen_shared_bytes: .skip 227 * 1024 + 65536\n"
        ".popsection");

typedef struct {
    char *at;
    size_t size;
    enum { MEASURE, SAVE, RESTORE } action;
} Copier;

static Region dynamic = {.space = SPACE_SHARED, .name = "the extern __shared__ array"};
static Regions used; /* by this launch */

void shared_begin_launch(void)
{
    for (size_t i = 0; i < used.count; i++)
        used.items[i]->flags = 0;
    used.count = 0;
    shadow_release(&dynamic);
    dynamic.start = gvgen_shared_bytes;
    dynamic.size = launch.configuration.shared_bytes;
    dynamic.low = dynamic.start - GVGEN_PADDING;
    dynamic.high = dynamic.start + MOST_SHARED + GVGEN_PADDING;
    dynamic.made_at = launch.caller;
}

Region *shared_dynamic_near(uintptr_t address)
{
    bool is_near = address >= (uintptr_t)dynamic.low && address < (uintptr_t)dynamic.high;
    return is_near ? &dynamic : NULL;
}

/* Only now is it known which variables a kernel has, too late to refuse its launch. */
static void check_total(void)
{
    size_t total = dynamic.size;
    for (size_t i = 0; i < used.count; i++)
        if (used.items[i] != &dynamic)
            total += used.items[i]->size;
    if (total > USUAL_SHARED && !launch.has_more_shared)
        report_note(launch.caller,
                    "a GPU would not run this: the kernel has %zu bytes of shared memory in all, "
                    "where %d is the most",
                    total, USUAL_SHARED);
}

void shared_mark_used(Region *region)
{
    if (region->flags)
        return;
    region->flags = 1;
    memset(region->written, 0, region->size);
    regions_add(&used, region);
    check_total();
}

void shared_begin_block(void)
{
    for (size_t i = 0; i < used.count; i++)
        memset(used.items[i]->written, 0, used.items[i]->size);
}

static void copy(Copier *copier, void *memory, size_t size)
{
    if (copier->action == SAVE)
        memcpy(copier->at + copier->size, memory, size);
    if (copier->action == RESTORE)
        memcpy(memory, copier->at + copier->size, size);
    copier->size += size;
}

static size_t copy_all(Copier copier, size_t variables)
{
    if (!GVGEN_CHECKED)
        copy(&copier, gvgen_shared_bytes, launch.configuration.shared_bytes);
    for (size_t i = 0; i < variables && !GVGEN_CHECKED; i++) {
        const Region *region = shared_variables.items[i];
        copy(&copier, (char *)&worker + (region->start - region->low), region->size);
    }
    for (size_t i = 0; i < variables && GVGEN_CHECKED; i++) {
        const Region *region = used.items[i];
        copy(&copier, region->start, region->size);
        copy(&copier, region->written, region->size);
        copy(&copier, region->cells, shadow_cells_size(region));
    }
    return copier.size;
}

void shared_save(Block *block)
{
    workers_lock();
    block->saved_variables = GVGEN_CHECKED ? used.count : shared_variables.count;
    size_t size = copy_all((Copier){.action = MEASURE}, block->saved_variables);
    block->saved = must_have(malloc(size + 1));
    copy_all((Copier){block->saved, 0, SAVE}, block->saved_variables);
    workers_unlock();
}

/* A variable that only other blocks have used since must look untouched. */
void shared_restore(Block *block)
{
    workers_lock();
    copy_all((Copier){block->saved, 0, RESTORE}, block->saved_variables);
    workers_unlock();
    free(block->saved);
    block->saved = NULL;
    for (size_t i = block->saved_variables; i < used.count; i++) {
        memset(used.items[i]->written, 0, used.items[i]->size);
        memset(used.items[i]->cells, 0, shadow_cells_size(used.items[i]));
    }
}
