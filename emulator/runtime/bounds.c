#include "runtime/bounds.h"

#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include "runtime/argument.h"
#include "runtime/region.h"
#include "runtime/report.h"
#include "runtime/shared.h"

enum { NULL_PAGES = 64 * 1024, LARGEST_ELEMENT = 64 };

/* What -fsanitize=bounds and -fsanitize=alignment hand to their handlers. */
typedef struct {
    const char *file;
    uint32_t line, column;
} SourcePlace;

typedef struct {
    uint16_t kind, details; /* for an integer: twice the logarithm of its bits, and its sign */
    char name[];
} TypeName;

typedef struct {
    SourcePlace place;
    const TypeName *array, *index;
} BadIndex;

typedef struct {
    SourcePlace place;
    const TypeName *type;
    unsigned char log_alignment;
} BadPointer;

static const char *actor(Who *who)
{
    if (!core_in_kernel())
        return "the host";
    *who = who_runs();
    return who->text;
}

Element bounds_element(const Region *region, const Use *use)
{
    Element element;
    ptrdiff_t offset = use->address - region->start, size = (ptrdiff_t)use->size;
    if (region->name && !offset && use->size == region->size)
        SAY(element.text, "%s", region->name);
    else if (size > LARGEST_ELEMENT || offset % size)
        SAY(element.text, "%td bytes at byte %td of %s", size, offset, region_name(region));
    else if (region->name)
        SAY(element.text, "element %td of %s", offset / size, region->name);
    else
        SAY(element.text, "element %td of an array of %zu", offset / size,
            region->size / use->size);
    return element;
}

void bounds_describe_origin(JournalEntry *entry, const Region *region)
{
    if (region == shared_dynamic_near((uintptr_t)region->start))
        SAY(entry->other.text, "this launch gave it %zu bytes", region->size);
    else if (region->name)
        SAY(entry->other.text, "%s is declared here, with %zu bytes", region->name, region->size);
    else
        SAY(entry->other.text, "its %zu bytes were allocated here", region->size);
}

static void report_freed(const Region *region, const Use *use)
{
    JournalEntry *entry = report_open("use-after-free", use->caller, region->made_at);
    if (!entry)
        return;
    Who who;
    SAY(entry->title, "use of %s after it was freed", region_space_name(region));
    SAY(entry->place.text, "%s %s %s", actor(&who), access_verb(use->flags),
        bounds_element(region, use).text);
    bounds_describe_origin(entry, region);
    entry->freed.frames[0] = region->freed_at - 1;
    SAY(entry->freed.text, "and freed here");
    SAY(entry->fix, "free it only after its last use.");
}

static const char *bounds_fix(const Region *region, const Use *use)
{
    if (use->address < region->start)
        return "the index is negative. Test it before the access, as at the edge of a stencil.";
    if (region == shared_dynamic_near((uintptr_t)use->address))
        return "the third value in <<<grid, block, bytes>>> is the array's size, in bytes.";
    if (region->space == SPACE_LOCAL)
        return "keep the index below the array's length, also in functions that are given it.";
    if (region->name)
        return "keep the index below the array's length, or make the array large enough for every "
               "thread of the block.";
    return "test the index before the access, as in if (i < n), and see that the size of the "
           "allocation is in bytes: n * sizeof(*pointer).";
}

bool bounds_report(const Region *region, const Use *use)
{
    bool is_harmless = use->size <= (size_t)(region->high - use->address);
    if (region->freed_at) {
        report_freed(region, use);
        return is_harmless;
    }
    JournalEntry *entry = report_open("out-of-bounds", use->caller, region->made_at);
    if (!entry)
        return is_harmless;
    Who who;
    SAY(entry->title, "out of bounds in %s", region_space_name(region));
    SAY(entry->place.text, "%s %s %s, %s", actor(&who), access_verb(use->flags),
        bounds_element(region, use).text,
        use->address < region->start ? "before its start" : "past its end");
    bounds_describe_origin(entry, region);
    SAY(entry->fix, "%s", bounds_fix(region, use));
    return is_harmless;
}

/* The span's start is the address that is sought, until it is found. */
static int find_read_only(struct dl_phdr_info *object, size_t size, void *context)
{
    (void)size;
    Span *span = context;
    for (size_t i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        Span each = {object->dlpi_addr + segment->p_vaddr, segment->p_memsz};
        bool is_fixed = segment->p_type == PT_LOAD && !(segment->p_flags & PF_W);
        if ((is_fixed || segment->p_type == PT_GNU_RELRO) && span_holds(each, span->start)) {
            *span = each;
            return 1;
        }
    }
    return 0;
}

bool bounds_is_read_only(uintptr_t address)
{
    static Span last;
    Span span = {address, 0};
    if (!span_holds(last, address) && dl_iterate_phdr(find_read_only, &span))
        last = span;
    return span_holds(last, address);
}

static bool is_built_in(uintptr_t address)
{
    const void *variables[] = {&threadIdx, &blockIdx, &blockDim, &gridDim};
    for (size_t i = 0; i < sizeof variables / sizeof *variables; i++)
        if (span_holds((Span){(uintptr_t)variables[i], sizeof(uint3)}, address))
            return true;
    return false;
}

static bool is_host_memory(char *address)
{
    if (span_holds(arena_span, (uintptr_t)address) || stack_near((uintptr_t)address))
        return false;
    size_t page_size = (size_t)sysconf(_SC_PAGESIZE);
    return msync(address - (uintptr_t)address % page_size, 1, MS_ASYNC) == 0;
}

static void report_host_pointer(const Use *use)
{
    JournalEntry *entry = report_open("host-pointer", use->caller, launch.caller);
    if (!entry)
        return;
    SAY(entry->title, "host memory used by a kernel");
    SAY(entry->place.text, "%s %s ordinary host memory", who_runs().text, access_verb(use->flags));
    SAY(entry->other.text, "the kernel was launched here");
    SAY(entry->fix,
        "give the kernel memory from cudaMalloc, with the data copied there by "
        "cudaMemcpy; or from cudaMallocManaged. That goes for pointers in structs too.");
}

_Noreturn void bounds_stop_symbol(const Region *region, const Use *use)
{
    JournalEntry *entry = report_open("host-pointer", use->caller, launch.caller);
    if (entry) {
        SAY(entry->title, "the host's address of a device variable used by a kernel");
        SAY(entry->place.text, "%s %s %s", who_runs().text, access_verb(use->flags), region->name);
        SAY(entry->other.text, "this launch passed it, and host code does not know where it is");
        SAY(entry->fix, "name the variable in the kernel itself, or pass the pointer that "
                        "cudaGetSymbolAddress gives.");
    }
    worker_stop(FAULT_ADDRESS);
}

/* An unsigned index such as threadIdx.x - 1 goes from 0 to 4294967295. Returns whether it did. */
static bool report_wrapped(const Use *use)
{
    Use meant = *use;
    meant.address -= use->size << 32;
    const Region *region = access_region_near(meant.address);
    if (!region || meant.address >= region->start)
        return false;
    JournalEntry *entry = report_open("out-of-bounds", use->caller, region->made_at);
    if (!entry)
        return true;
    SAY(entry->title, "out of bounds in %s", region_space_name(region));
    SAY(entry->place.text, "%s %s %s, whose unsigned index has wrapped round to 4 billion",
        who_runs().text, access_verb(use->flags), bounds_element(region, &meant).text);
    bounds_describe_origin(entry, region);
    SAY(entry->fix, "test before you subtract, as in if (i > 0). threadIdx.x is unsigned, so "
                    "threadIdx.x - 1 is never below 0.");
    return true;
}

static void report_wild(const Use *use)
{
    JournalEntry *entry = report_open("out-of-bounds", use->caller, 0);
    if (!entry)
        return;
    uintptr_t address = (uintptr_t)use->address;
    const char *what = "an address far from every array";
    SAY(entry->fix, "check how the index is worked out, and that the pointer was set.");
    if (address < NULL_PAGES) {
        what = "through a null pointer";
        SAY(entry->fix,
            "allocate the memory before the launch, and check what cudaMalloc returns.");
    } else if (stack_near(address)) {
        what = "beyond its own local variables";
        SAY(entry->fix, "check the index. Threads cannot share a local variable: use __shared__.");
    }
    SAY(entry->title, "out of bounds");
    SAY(entry->place.text, "%s %s %s", who_runs().text, access_verb(use->flags), what);
}

/* Literals and constant tables lie with the host's own, so all such memory may be read. */
void bounds_check_stray(const Use *use)
{
    uintptr_t address = (uintptr_t)use->address;
    bool is_constant = is_built_in(address) || bounds_is_read_only(address);
    if (is_constant && !(use->flags & ACCESS_WRITE) && !argument_is_constant(address))
        return;
    if (is_host_memory(use->address))
        report_host_pointer(use);
    else if (!report_wrapped(use))
        report_wild(use);
    worker_stop(FAULT_ADDRESS);
}

_Noreturn void bounds_stop_misaligned(const void *address, size_t alignment, uintptr_t caller)
{
    JournalEntry *entry = report_open("misaligned", caller, 0);
    const Region *region = access_region_near(address);
    if (entry) {
        Element where = {"an address"};
        if (region)
            SAY(where.text, "byte %td of %s", (const char *)address - region->start,
                region_name(region));
        SAY(entry->title, "misaligned access");
        SAY(entry->place.text, "%s uses %s, where its type needs a multiple of %zu",
            who_runs().text, where.text, alignment);
        SAY(entry->fix, "cast a pointer to a wider type only at a multiple of that type's size. "
                        "When one buffer holds several arrays, put the widest type first.");
    }
    worker_stop(FAULT_MISALIGNED);
}

void __ubsan_handle_type_mismatch_v1(const BadPointer *bad, const void *address)
{
    size_t alignment = (size_t)1 << bad->log_alignment;
    if (core_in_kernel() && (uintptr_t)address % alignment)
        bounds_stop_misaligned(address, alignment, CALLER);
}

void __ubsan_handle_alignment_assumption(void)
{
}

/* This sees local arrays, and the rows of others, which addresses cannot tell apart. */
void __ubsan_handle_out_of_bounds(const BadIndex *bad, uintptr_t index)
{
    JournalEntry *entry = core_in_kernel() ? report_open("out-of-bounds", CALLER, 0) : NULL;
    if (!entry)
        return;
    bool is_int = bad->index->details == 2 * 5 + 1;
    entry->by_index = true;
    SAY(entry->title, "index out of bounds");
    SAY(entry->place.text, "%s uses index %lld in an array of type %s", who_runs().text,
        is_int ? (long long)(int)index : (long long)index, bad->array->name);
    SAY(entry->fix, "keep each index from 0 to one less than its length.");
}
