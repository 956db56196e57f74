#include "runtime/print.h"

#include <pthread.h>
#include <stdlib.h>

#include "runtime/print_order.h"
#include "runtime/progress.h"
#include "runtime/report.h"

/* Beyond this a GPU drops the oldest text. We print it early. */
enum { MOST_KEPT = 8 << 20 };

/* What a warp has printed since anything last put threads in an order. A worker has one at most. */
typedef struct Stretch {
    struct Stretch *next;
    const Worker *owner;
    uint64_t block, meetings;
    unsigned warp;
    WarpTexts texts;
} Stretch;

static pthread_mutex_t mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static Stretch *stretches;
static FILE *kept;
static char *bytes;
static size_t size, waiting;
static uintptr_t first_caller;

static void end_stretch(Stretch **link)
{
    Stretch *stretch = *link;
    *link = stretch->next;
    warp_texts_write(&stretch->texts, kept);
    free(stretch);
}

static Stretch **own_link(void)
{
    Stretch **link = &stretches;
    while (*link && (*link)->owner != &worker)
        link = &(*link)->next;
    return link;
}

static Stretch *stretch_for(unsigned warp)
{
    Stretch now = {.owner = &worker, worker.block->number, worker.meetings, warp};
    Stretch **link = own_link(), *own = *link;
    if (own && own->block == now.block && own->warp == warp && own->meetings == now.meetings)
        return own;
    if (own)
        end_stretch(link);
    now.next = stretches;
    own = must_have(malloc(sizeof now));
    *own = now;
    stretches = own;
    return own;
}

void print_end_work(void)
{
    pthread_mutex_lock(&mutex);
    Stretch **link = own_link();
    if (*link)
        end_stretch(link);
    pthread_mutex_unlock(&mutex);
}

void print_flush(void)
{
    pthread_mutex_lock(&mutex);
    while (stretches)
        end_stretch(&stretches);
    if (kept) {
        fclose(kept);
        kept = NULL;
        waiting = 0;
        progress_hide();
        fwrite(bytes, 1, size, stdout);
        free(bytes);
    }
    pthread_mutex_unlock(&mutex);
}

/* The text is made outside the lock, since a bad argument ends the kernel then and there. */
void print_later(uintptr_t caller, const char *format, va_list arguments)
{
    char *made = NULL;
    int length = vasprintf(&made, format, arguments);
    if (length < 0)
        return;
    Text *text = must_have(malloc(sizeof *text));
    *text = (Text){NULL, caller, made, (size_t)length};
    unsigned rank = running_rank();
    pthread_mutex_lock(&mutex);
    if (!kept) {
        kept = must_have(open_memstream(&bytes, &size));
        first_caller = caller;
    }
    waiting += sizeof *text + text->size;
    warp_texts_add(&stretch_for(rank / WARP_SIZE)->texts, rank % WARP_SIZE, text);
    if (waiting > MOST_KEPT)
        print_flush();
    pthread_mutex_unlock(&mutex);
}

void print_leftovers(void)
{
    if (kept)
        report_note(first_caller, "the program ended without waiting for a kernel that prints, so "
                                  "a GPU may show nothing. Call cudaDeviceSynchronize()");
    print_flush();
}
