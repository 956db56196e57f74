/* Errors and notes, on stderr. An error gives its cause and, as `next_step`, what to do. */
#ifndef GVGEN_REPORT_H
#define GVGEN_REPORT_H

#include <stdio.h>

#include "base/buffer.h"

enum { EXIT_USAGE = 2 };

/* A place in a file; or with no file, in the text of an option. Zero means the command line. */
typedef struct {
    const char *file;
    const char *text; /* the whole file */
    const char *at; /* within `text` */
} Place;

#define COMMAND_LINE ((Place){0})

/* Such as "gvgen.ini:12". */
const char *place_name(Place place);

/* Exits with 1. */
_Noreturn void fail(const char *next_step, const char *format, ...) PRINTF(2, 3);
/* Shows the line, if there is one, with a caret. Exits with 1; for the command line, with 2. */
_Noreturn void fail_at(Place place, const char *next_step, const char *format, ...) PRINTF(3, 4);
/* "cannot VERB 'PATH': REASON" from errno, with a next step to suit. Exits with 1. */
_Noreturn void fail_errno(const char *verb, const char *path);
/* Undoes and exits as the others do, but needs no memory. */
_Noreturn void fail_silently(int status);
void note(const char *format, ...) PRINTF(1, 2);

/* Sets what runs, once, if an error ends the program. NULL clears it. */
void on_failure(void (*undo)(void));
/* Fails if stdout has lost anything. */
void flush_stdout(void);

typedef enum { RESET = 0, BOLD = 1, DIM = 2, RED = 31, GREEN = 32, YELLOW = 33, CYAN = 36 } Style;
/* The text in that style if the stream is a terminal that wants colour, else unchanged. */
const char *styled(FILE *stream, Style style, const char *text);

#endif
