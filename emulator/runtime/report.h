/* Findings, written to the journal. gvgen turns their addresses into lines. */
#ifndef GVGEN_EMULATOR_REPORT_H
#define GVGEN_EMULATOR_REPORT_H

#include <stdio.h>

#include "runtime/core.h"
#include "runtime/journal.h"

/* Fills a text of an entry, cut to fit. */
#define SAY(field, ...) report_format(field, sizeof field, __VA_ARGS__)

extern Journal *journal;

void report_start(void);
void report_format(char *text, size_t size, const char *format, ...) PRINTF(3, 4);
/* A new entry, for the caller to word; or NULL for a repeat, which is counted. `at` is a caller of
 * this thread, and `other` is any caller, or 0. */
JournalEntry *report_open(const char *kind, uintptr_t at, uintptr_t other);
/* Withdraws the entries of that kind that have the caller as a place, and any still to come. */
void report_excuse(const char *kind, uintptr_t at);
/* A launch that was refused. It is a finding until the program fetches its error. */
void report_refusal(uintptr_t caller, const char *kernel, const char *why);
/* As report_unsupported, for what is also a mistake on a GPU. */
_Noreturn void report_and_stop(uintptr_t caller, const char *feature, const char *fix);
/* For a fault. If it came from following a damaged stack for a report, that report goes on. */
void report_abandon_trace(void);
/* Ends the program, with what it has printed so far. */
_Noreturn void report_and_exit(void);
/* Memory for the runtime itself. Without it the program ends. */
void *must_have(void *memory);

#endif
