#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/path.h"
#include "base/report.h"

static bool is_program(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

const char *process_find(const char *program)
{
    if (strchr(program, '/'))
        return is_program(program) ? program : NULL;
    const char *path = getenv("PATH");
    Strings folders = split(path ? path : "/usr/bin:/bin", ":");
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

_Noreturn static void become(Command command, int out, int err)
{
    on_failure(NULL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    change_environment(command.environment);
    char **argv = allocate(command.arguments.count + 1, sizeof *argv);
    memcpy(argv, command.arguments.items, command.arguments.count * sizeof *argv);
    int in = open(command.input ? command.input : "/dev/null", O_RDONLY | O_CLOEXEC);
    if (dup2(in, STDIN_FILENO) >= 0 && dup2(out, STDOUT_FILENO) >= 0 &&
        dup2(err, STDERR_FILENO) >= 0 && (!command.folder || chdir(command.folder) == 0))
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

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void collect(int out, int err, Outcome *outcome)
{
    struct pollfd pipes[] = {{.fd = out, .events = POLLIN}, {.fd = err, .events = POLLIN}};
    Buffer *buffers[] = {&outcome->out, &outcome->err};
    while (pipes[0].fd >= 0 || pipes[1].fd >= 0) {
        if (poll(pipes, COUNT(pipes), -1) < 0)
            continue;
        for (size_t i = 0; i < COUNT(pipes); i++) {
            if (!pipes[i].revents)
                continue;
            char chunk[16384];
            ssize_t size = read(pipes[i].fd, chunk, sizeof chunk);
            if (size > 0) {
                buffer_add(buffers[i], chunk, (size_t)size);
            } else {
                close(pipes[i].fd);
                pipes[i].fd = -1;
            }
        }
    }
}

Process process_start(Command command)
{
    const char *program = command.arguments.items[0];
    int out[2], err[2];
    open_pipe(out, program);
    open_pipe(err, program);
    double start = now();
    pid_t child = fork();
    if (child < 0)
        fail_errno("run", program);
    if (child == 0)
        become(command, out[1], err[1]);
    close(out[1]);
    close(err[1]);
    return (Process){program, child, out[0], err[0], start};
}

Outcome process_wait(Process process)
{
    Outcome outcome = {0};
    collect(process.out, process.err, &outcome);
    int status = 0;
    if (waitpid(process.child, &status, 0) < 0)
        fail_errno("wait for", process.program);
    outcome.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    outcome.seconds = now() - process.start;
    return outcome;
}

Outcome process_run(Command command)
{
    return process_wait(process_start(command));
}

const char *process_messages(const Outcome *outcome)
{
    return trim(format("%s%s", buffer_string(&outcome->err), buffer_string(&outcome->out)));
}
