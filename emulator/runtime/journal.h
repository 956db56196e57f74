/* What a running program tells gvgen. The journal is a file that gvgen makes, names in
 * $GVGEN_JOURNAL and reads afterwards. The program maps it, so it is whole however the run ends. */
#ifndef GVGEN_EMULATOR_JOURNAL_H
#define GVGEN_EMULATOR_JOURNAL_H

#include <stdbool.h>
#include <stdint.h>

enum { JOURNAL_ENTRIES = 2048, JOURNAL_FRAMES = 12 };

/* A place in the program, and what happened there. */
typedef struct {
    uint64_t frames[JOURNAL_FRAMES]; /* for addr2line, innermost first; the rest are 0 */
    char text[240]; /* such as "thread (1,0,0) of block (0,0,0) writes tile"; "" for no place */
    bool may_be_waiting; /* a volatile read, which is no race if its line is a loop's condition */
} JournalPlace;

typedef struct {
    char kind[24]; /* a kind of finding, "note" or "crash" */
    char kernel[120]; /* "" outside one */
    char title[400]; /* such as "race in shared memory" */
    char fix[480]; /* may be "" */
    uint64_t count; /* 0 if it was withdrawn */
    bool by_index; /* out of bounds by an array's type alone, with no address to name the array */
    JournalPlace place, other;
    JournalPlace freed; /* a third, for a use after free */
} JournalEntry;

typedef struct {
    double patience; /* set by gvgen: the processor seconds that one block may take */
    uint64_t launches;
    uint32_t entry_count; /* more than JOURNAL_ENTRIES if some were lost */
    JournalEntry entries[JOURNAL_ENTRIES];
} Journal;

#endif
