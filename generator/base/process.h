/* Running other programs: always from a list of arguments, never through a shell. */
#ifndef GVGEN_PROCESS_H
#define GVGEN_PROCESS_H

#include <sys/types.h>

#include "base/text.h"

typedef struct {
    Strings arguments; /* the first is the program, looked up on PATH */
    const char *folder; /* where it runs; NULL for here */
    Strings environment; /* NAME=VALUE sets a variable, and NAME removes one */
    const char *input; /* a file for its stdin; NULL for none */
} Command;

typedef struct {
    int status; /* the exit code; 127 if it could not start, 128 + N if signal N ended it */
    Buffer out, err;
    double seconds;
} Outcome;

/* Runs the command and waits for it. */
Outcome process_run(Command command);

/* The same in two halves, so that other work can go on between them. */
typedef struct {
    const char *program;
    pid_t child;
    int out, err;
    double start;
} Process;

Process process_start(Command command);
Outcome process_wait(Process process);

/* What it printed: stderr, then stdout. */
const char *process_messages(const Outcome *outcome);
/* The path of a program, or NULL if it is not installed. */
const char *process_find(const char *program);

#endif
