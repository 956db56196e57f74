/* A child's stdout and stderr are pipes, which one poll() drains for all the children that are
 * being waited for. A command with no time limit is trusted: it shares gvgen's process group, and
 * all that it prints is kept. One with a limit gets a group of its own, so that it can be killed
 * with all that it started, when it is late or prints too much. For those the poll wakes every
 * 50 ms to look at the clock, and only the start of their output is kept. Ctrl-C does not reach
 * their groups, so these are listed for a signal handler to kill. */
#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "base/path.h"
#include "base/report.h"

enum { MOST_AT_ONCE = 16, MOST_KEPT_BYTES = 256 * 1024 };

/* The process groups of the running commands that have a time limit; 0 for a free place. */
static volatile sig_atomic_t groups[2 * MOST_AT_ONCE];

static void replace_group(pid_t old, pid_t new)
{
    for (size_t i = 0; i < COUNT(groups); i++) {
        if (groups[i] == old) {
            groups[i] = new;
            return;
        }
    }
}

void process_kill_all(void)
{
    for (size_t i = 0; i < COUNT(groups); i++)
        if (groups[i])
            kill(-groups[i], SIGKILL);
}

static bool is_program(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

const char *process_find(const char *program)
{
    if (strchr(program, '/'))
        return is_program(program) ? program : NULL;
    Strings folders = split(text_or(getenv("PATH"), "/usr/bin:/bin"), ":");
    EACH (String, folder, folders) {
        const char *candidate = format("%s/%s", *folder, program);
        if (is_program(candidate))
            return candidate;
    }
    return NULL;
}

static void change_environment(Strings changes)
{
    EACH (String, change, changes) {
        const char *equals = strchr(*change, '=');
        if (equals)
            setenv(substring(*change, (size_t)(equals - *change)), equals + 1, 1);
        else
            unsetenv(*change);
    }
}

static void lower_limit(int resource, rlim_t most)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur <= most)
        return;
    limit.rlim_cur = most;
    setrlimit(resource, &limit);
}

/* In a group of its own it can be killed with all that it starts. The alarm and the limit on
 * processor time end them even if gvgen itself is killed. */
static void confine(double patience)
{
    setpgid(0, 0);
    alarm((unsigned)patience * 2);
    lower_limit(RLIMIT_CPU, (rlim_t)patience * 4);
    lower_limit(RLIMIT_FSIZE, (rlim_t)LARGEST_WRITTEN_MB << 20);
    lower_limit(RLIMIT_CORE, 0);
}

static bool redirect(const char *input, int out, int err)
{
    int in = open(text_or(input, "/dev/null"), O_RDONLY | O_CLOEXEC);
    return dup2(in, STDIN_FILENO) >= 0 && dup2(out, STDOUT_FILENO) >= 0 &&
           dup2(err, STDERR_FILENO) >= 0;
}

/* With `out` below 0 it keeps gvgen's own streams. */
_Noreturn static void become(Command command, int out, int err)
{
    on_failure(NULL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (command.patience > 0)
        confine(command.patience);
    change_environment(command.environment);
    char **argv = allocate(command.arguments.count + 1, sizeof *argv);
    memcpy(argv, command.arguments.items, command.arguments.count * sizeof *argv);
    bool has_streams = out < 0 || redirect(command.input, out, err);
    if (has_streams && (!command.folder || chdir(command.folder) == 0))
        execvp(argv[0], argv);
    dprintf(STDERR_FILENO, "%s: %s\n", argv[0], strerror(errno));
    _exit(127);
}

static void open_pipe(int ends[2], const char *program)
{
    if (pipe(ends) != 0)
        fail_errno("run", program);
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
}

double clock_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

Process process_start(Command command)
{
    const char *program = command.arguments.items[0];
    int out[2], err[2];
    open_pipe(out, program);
    open_pipe(err, program);
    double start = clock_now();
    pid_t child = fork();
    if (child < 0)
        fail_errno("run", program);
    if (child == 0)
        become(command, out[1], err[1]);
    Process process = {program, child, {out[0], err[0]}, .start = start};
    if (command.patience > 0) {
        setpgid(child, child); /* here too, since the child may not have run yet */
        replace_group(0, child);
        process.deadline = start + command.patience;
    }
    close(out[1]);
    close(err[1]);
    return process;
}

static void close_pipe(int *end)
{
    if (*end >= 0)
        close(*end);
    *end = -1;
}

static bool is_talking(const Process *process)
{
    return process->pipes[0] >= 0 || process->pipes[1] >= 0;
}

static void read_pipe(Process *process, size_t which)
{
    char chunk[16384];
    ssize_t size = read(process->pipes[which], chunk, sizeof chunk);
    if (size <= 0) {
        close_pipe(&process->pipes[which]);
        return;
    }
    bool is_trusted = process->deadline == 0;
    Buffer *buffer = which ? &process->outcome.err : &process->outcome.out;
    if (is_trusted || buffer->size < MOST_KEPT_BYTES)
        buffer_add(buffer, chunk, (size_t)size);
    process->printed += (size_t)size;
    if (!is_trusted && process->printed > (size_t)MOST_PRINTED_MB << 20) {
        process->outcome.flooded = true;
        kill(-process->child, SIGKILL);
    }
}

static bool has_exited(const Process *process)
{
    siginfo_t info = {0};
    if (waitid(P_PID, (id_t)process->child, &info, WEXITED | WNOHANG | WNOWAIT) != 0)
        return true;
    return info.si_pid != 0;
}

/* One that has exited is not late, though something that it started may still hold its pipes. */
static void watch_clock(Process *process, bool is_drained)
{
    if (process->deadline == 0)
        return;
    bool is_late = clock_now() >= process->deadline;
    bool exited = has_exited(process);
    if (!is_late && !is_drained)
        return;
    process->outcome.timed_out = !exited;
    if (!exited)
        kill(-process->child, SIGKILL);
    close_pipe(&process->pipes[0]);
    close_pipe(&process->pipes[1]);
}

/* Waits until one of them has printed something, or has ended. */
static void listen_to(Process *processes, size_t count)
{
    struct pollfd pipes[2 * MOST_AT_ONCE];
    bool was_gone[MOST_AT_ONCE];
    int milliseconds = -1;
    for (size_t i = 0; i < count; i++)
        was_gone[i] = processes[i].deadline > 0 && has_exited(&processes[i]);
    for (size_t i = 0; i < 2 * count; i++) {
        pipes[i] = (struct pollfd){.fd = processes[i / 2].pipes[i % 2], .events = POLLIN};
        if (processes[i / 2].deadline > 0)
            milliseconds = 50;
    }
    int ready = poll(pipes, 2 * count, milliseconds);
    for (size_t i = 0; i < 2 * count; i++)
        if (ready > 0 && pipes[i].revents)
            read_pipe(&processes[i / 2], i % 2);
    for (size_t i = 0; i < count; i++)
        watch_clock(&processes[i], was_gone[i] && ready == 0);
}

/* A process that hangs in the GPU's driver survives SIGKILL, so a late one is not waited for. */
Outcome process_wait(Process process)
{
    while (is_talking(&process))
        listen_to(&process, 1);
    while (process.deadline > 0 && !process.outcome.timed_out && !has_exited(&process)) {
        poll(NULL, 0, 1);
        watch_clock(&process, false);
    }
    replace_group(process.child, 0);
    int status = SIGKILL;
    if (!process.outcome.timed_out && waitpid(process.child, &status, 0) < 0)
        fail_errno("wait for", process.program);
    process.outcome.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    process.outcome.seconds = clock_now() - process.start;
    return process.outcome;
}

static size_t how_many_at_once(void)
{
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
    if (processors < 1)
        return 1;
    if (processors > MOST_AT_ONCE)
        return MOST_AT_ONCE;
    return (size_t)processors;
}

Outcome *process_run_all(size_t count, Command (*command_at)(size_t index, void *context),
                         void *context)
{
    size_t width = how_many_at_once();
    Outcome *outcomes = allocate(count, sizeof *outcomes);
    Process running[MOST_AT_ONCE];
    size_t indexes[MOST_AT_ONCE], busy = 0;
    for (size_t next = 0; next < count || busy;) {
        for (; next < count && busy < width; next++, busy++) {
            indexes[busy] = next;
            running[busy] = process_start(command_at(next, context));
        }
        listen_to(running, busy);
        for (size_t i = busy; i-- > 0;) {
            if (is_talking(&running[i]))
                continue;
            outcomes[indexes[i]] = process_wait(running[i]);
            busy--;
            indexes[i] = indexes[busy];
            running[i] = running[busy];
        }
    }
    return outcomes;
}

Outcome process_run(Command command)
{
    return process_wait(process_start(command));
}

static volatile sig_atomic_t attached, interruptions;

/* A terminal's signal reaches the child by itself. A child that outlives one is given no second. */
static void pass_on(int number, siginfo_t *info, void *context)
{
    (void)context;
    int error = errno;
    if (interruptions++)
        kill(attached, SIGKILL);
    else if (info->si_code == SI_USER || number == SIGHUP)
        kill(attached, number);
    errno = error;
}

_Noreturn static void become_attached(Command command)
{
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    lower_limit(RLIMIT_CORE, 0);
    become(command, -1, -1);
}

Ending process_run_attached(Command command)
{
    static const int numbers[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_sigaction = pass_on, .sa_flags = SA_SIGINFO | SA_RESTART};
    struct sigaction before[COUNT(numbers)];
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < COUNT(numbers); i++)
        sigaddset(&action.sa_mask, numbers[i]);
    sigset_t mask;
    sigprocmask(SIG_BLOCK, &action.sa_mask, &mask);
    fflush(stdout);
    attached = fork();
    if (attached < 0)
        fail_errno("run", command.arguments.items[0]);
    if (attached == 0)
        become_attached(command);

    interruptions = 0;
    for (size_t i = 0; i < COUNT(numbers); i++)
        if (sigaction(numbers[i], NULL, &before[i]) == 0 && before[i].sa_handler != SIG_IGN)
            sigaction(numbers[i], &action, NULL);
    sigprocmask(SIG_SETMASK, &mask, NULL);
    int status;
    if (waitpid(attached, &status, 0) < 0)
        fail_errno("wait for", command.arguments.items[0]);
    for (size_t i = 0; i < COUNT(numbers); i++)
        sigaction(numbers[i], &before[i], NULL);
    if (WIFEXITED(status))
        return (Ending){WEXITSTATUS(status), 0, interruptions > 0};
    return (Ending){128 + WTERMSIG(status), WTERMSIG(status), interruptions > 0};
}

const char *process_messages(const Outcome *outcome)
{
    return trim(format("%s%s", buffer_string(&outcome->err), buffer_string(&outcome->out)));
}
