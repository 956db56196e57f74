/* Running other programs: always from a list of arguments, never through a shell. */
#ifndef GVGEN_PROCESS_H
#define GVGEN_PROCESS_H

#include <sys/types.h>

#include "base/text.h"

/* Seconds before a tool counts as hung: one that is asked its version, and one that compiles. */
enum { PATIENCE_TO_ANSWER = 5, PATIENCE_TO_WORK = 20 };
/* A tool that gets a time limit is not trusted to stop printing, or writing, either. */
enum { MOST_PRINTED_MB = 8, LARGEST_WRITTEN_MB = 1024 };

typedef struct {
    Strings arguments; /* the first is the program, looked up on PATH */
    const char *folder; /* where it runs; NULL for here */
    Strings environment; /* NAME=VALUE sets a variable, and NAME removes one */
    const char *input; /* a file for its stdin; NULL for none */
    double patience; /* seconds until it is killed, with all that it started; 0 for no limit */
} Command;

typedef struct {
    int status; /* the exit code; 127 if it could not start, 128 + N if signal N ended it */
    Buffer out, err;
    double seconds;
    bool timed_out;
    bool flooded; /* it had a time limit, and was killed for printing MOST_PRINTED_MB */
} Outcome;

/* Runs the command and waits for it. */
Outcome process_run(Command command);

/* The same in two halves, so that other work can go on between them. */
typedef struct {
    const char *program;
    pid_t child;
    int pipes[2]; /* its stdout and stderr; -1 once closed */
    double start, deadline;
    size_t printed;
    Outcome outcome;
} Process;

Process process_start(Command command);
Outcome process_wait(Process process);

/* Runs `count` commands, one on each processor, and returns their outcomes in order. `command_at`
 * is asked for each just before it starts. */
Outcome *process_run_all(size_t count, Command (*command_at)(size_t index, void *context),
                         void *context);

typedef struct {
    int status; /* as an Outcome's */
    int signal; /* the one that ended it, or 0 */
    bool interrupted; /* gvgen was told to stop meanwhile, as by Ctrl-C */
} Ending;

/* Runs a user's program on gvgen's own streams, with no core file. A signal that would end gvgen
 * goes to the program in its place. */
Ending process_run_attached(Command command);

/* Kills those with a time limit, which Ctrl-C does not reach. Safe in a signal handler. */
void process_kill_all(void);

/* Seconds since some fixed moment. */
double clock_now(void);
/* What it printed: stderr, then stdout. */
const char *process_messages(const Outcome *outcome);
/* The path of a program, or NULL if it is not installed. */
const char *process_find(const char *program);

#endif
