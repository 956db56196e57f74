/* gvgen writes mixed C/CUDA projects. Every command that writes goes the same way:
 * options -> project -> render -> plan -> apply. docs/architecture.md has the map. */
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "base/version.h"
#include "commands/commands.h"

/* A closed stdout would otherwise be reused for the first file opened, and take our messages. */
static void guard_standard_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
            _exit(1);
}

static int run(const char *first, Strings rest)
{
    if (equal(first, "--version") || equal(first, "-V")) {
        printf("gvgen %s\n", GVGEN_VERSION);
        return 0;
    }
    if (equal(first, "--help") || equal(first, "-h"))
        first = "help";
    const Subcommand *command = subcommand_find(first);
    Arguments arguments = options_parse(command->name, rest);
    if (!arguments.wants_help)
        return command->run(&arguments);
    help_for(command);
    return 0;
}

int main(int argc, char **argv)
{
    guard_standard_streams();
    signal(SIGCHLD, SIG_DFL); /* if it came to us ignored, exit codes would be lost */
    if (argc < 2) {
        help_overview(stderr);
        return EXIT_USAGE;
    }
    int status = run(argv[1], strings_of((const char *const *)argv + 2));
    flush_stdout();
    return status;
}
