#include "runtime/print.h"

#include <pthread.h>
#include <stdlib.h>

#include "runtime/progress.h"
#include "runtime/report.h"

/* Beyond this a GPU drops the oldest text. We print it early. */
enum { MOST_KEPT = 8 << 20 };

static pthread_mutex_t mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static FILE *kept;
static char *bytes;
static size_t size;
static uintptr_t first_caller;

void print_flush(void)
{
    pthread_mutex_lock(&mutex);
    if (kept) {
        fclose(kept);
        kept = NULL;
        progress_hide();
        fwrite(bytes, 1, size, stdout);
        free(bytes);
    }
    pthread_mutex_unlock(&mutex);
}

/* The text is made outside the lock, since a bad argument ends the kernel then and there. */
void print_later(uintptr_t caller, const char *format, va_list arguments)
{
    char *text = NULL;
    int length = vasprintf(&text, format, arguments);
    if (length < 0)
        return;
    pthread_mutex_lock(&mutex);
    if (!kept) {
        kept = must_have(open_memstream(&bytes, &size));
        first_caller = caller;
    }
    fwrite(text, 1, (size_t)length, kept);
    if (ftell(kept) > MOST_KEPT)
        print_flush();
    pthread_mutex_unlock(&mutex);
    free(text);
}

void print_leftovers(void)
{
    if (kept)
        report_note(first_caller, "the program ended without waiting for a kernel that prints, so "
                                  "a GPU may show nothing. Call cudaDeviceSynchronize()");
    print_flush();
}
