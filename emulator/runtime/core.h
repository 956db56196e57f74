/* What the functions of CUDA's API, in api/, use of the runtime. They check their arguments and
 * choose the error code; nothing here fails unless it says so. Call all of it under core_lock. */
#ifndef GVGEN_EMULATOR_CORE_H
#define GVGEN_EMULATOR_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The address that the present function returns to, which gvgen turns into a line. */
#define CALLER ((uintptr_t)__builtin_return_address(0))
#define PRINTF(format_index, first) __attribute__((format(printf, format_index, first)))

/* The lock is recursive. */
void core_lock(void);
void core_unlock(void);
bool core_in_kernel(void);

/* ---- Reports. A repeat of the same format from the same caller only adds to a count. ---- */

void report_note(uintptr_t caller, const char *format, ...) PRINTF(2, 3);
/* An `unsupported` finding. It ends the program, whose results could no longer be trusted. */
_Noreturn void report_unsupported(uintptr_t caller, const char *feature);
/* The program has asked for its last error, so no refused launch so far went unchecked. */
void report_error_fetched(void);

/* ---- Memory ---- */

typedef enum {
    SPACE_GLOBAL,
    SPACE_CONSTANT,
    SPACE_HEAP, /* from malloc in a kernel */
    SPACE_SHARED,
    SPACE_LOCAL,
    SPACE_MANAGED,
    SPACE_PINNED,
    SPACE_REGISTERED, /* by cudaHostRegister */
} Space;

/* An allocation, or a variable that kernels can use. */
typedef struct {
    char *start;
    size_t size;
    Space space;
    const char *name; /* a variable's; NULL for an allocation */
    unsigned flags; /* for the API's own use */
    /* The host has come by this variable's address on the device. Here that is the address that its
     * name gives in host code, but on a GPU the two differ. */
    bool is_address_known;
    uintptr_t made_at, freed_at; /* callers; `freed_at` is 0 while it lives */
    /* The rest is the runtime's own. */
    char *low, *high; /* with the unused room on each side */
    unsigned char *written;
    struct Cell *cells;
    uint64_t searched_in;
    const char *first_value; /* a variable's; NULL if it started as zeroes */
} Region;

/* Zeroed, and aligned to 512 bytes or more. NULL, with a note, if there is no room. */
Region *region_allocate(Space space, size_t size, uintptr_t caller);
/* NULL if the range overlaps a region. */
Region *region_register(void *start, size_t size, uintptr_t caller);
/* For what either of those gave. */
void region_release(Region *region, uintptr_t caller);
/* The living region that holds the address, or NULL. */
Region *region_at(const void *address);
/* The region, living or freed, that the address is in or lies just outside of; or NULL. */
Region *region_near(const void *address);
/* Releases every allocation and gives each variable its first value, as cudaDeviceReset does. */
void region_release_all(uintptr_t caller);
/* Checks a store that the API makes for the host. */
void host_stores(void *place, size_t size, uintptr_t caller);
size_t memory_total(void);
size_t memory_used(void);
/* cudaLimitMallocHeapSize. */
extern size_t heap_limit;

/* ---- Streams. All work is done at once, when it is given. A stream only keeps the order that
 * a GPU would promise, so that the checker can tell what might still be unfinished. ---- */

typedef struct Stream Stream;
/* All the work that was given to a stream up to some time: what an event stands for. */
typedef struct Moment Moment;

/* The legacy default stream, which waits for the blocking ones as they wait for it. */
Stream *stream_default(void);
Stream *stream_create(bool blocking);
void stream_destroy(Stream *stream);
/* The caller frees it, with free. */
Moment *stream_moment(Stream *stream);
void stream_wait(Stream *stream, const Moment *moment);
/* The host waits. Each prints what kernels have printed, and gives any fault to error_stick. */
void host_wait_stream(Stream *stream);
void host_wait_moment(const Moment *moment);
void host_wait_all(void);
/* Runs a host function as the stream's next work, without the lock. */
void stream_call(Stream *stream, void (*function)(void *), void *argument);

/* Rows of bytes, each `pitch` after the last. A plain range is one row. */
typedef struct {
    void *start;
    size_t pitch;
} Rows;

/* Work for a stream. The host does not wait unless the caller then has it do so. Each side must lie
 * within one living region, or in none. */
void transfer_copy(Stream *stream, Rows to, Rows from, size_t width, size_t height,
                   uintptr_t caller);
void transfer_fill(Stream *stream, Rows to, int byte, size_t width, size_t height,
                   uintptr_t caller);

/* ---- Kernels ---- */

/* Forgets a fault that the host has not waited for yet, as cudaDeviceReset does. */
void launch_reset(void);

/* ---- What api/ supplies to the runtime ---- */

enum { MOST_THREADS = 1024, USUAL_SHARED = 48 * 1024, MOST_SHARED = 227 * 1024 };

typedef struct {
    unsigned grid[3], block[3];
    size_t shared_bytes;
    void *stream; /* a cudaStream_t */
    unsigned most_threads; /* from __launch_bounds__; or 0 */
    const void *function; /* the kernel's address; NULL if shared_bytes is 0 */
} LaunchRequest;

typedef struct {
    int error; /* a cudaError_t; 0 if the launch may go ahead */
    Stream *stream;
    bool has_more_shared; /* cudaFuncSetAttribute has changed the kernel's limit */
    char why[160]; /* such as "2048 threads in a block, where 1024 is the most"; "" if sticky */
} LaunchVerdict;

/* Judges a launch as CUDA does, and sets the last error if it is refused. */
LaunchVerdict launch_judge(const LaunchRequest *request);
/* Makes a kernel's fault the error of every later call. */
void error_stick(int error);

#endif
