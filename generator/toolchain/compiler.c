#include "toolchain/compiler.h"

#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

#include "base/path.h"
#include "base/process.h"

Strings environment_words(const char *name, const char *fallback)
{
    Strings words = shell_split(text_or(getenv(name), ""));
    if (!words.count)
        return shell_split(fallback);
    return words;
}

Strings environment_flags(Language language)
{
    static const char *const variables[LANGUAGE_COUNT] = {"", "CFLAGS", "CXXFLAGS", "NVCCFLAGS"};
    return environment_words(variables[language], "");
}

Strings environment_link_flags(void)
{
    Strings flags = environment_words("LDFLAGS", "");
    push_all(&flags, environment_words("LDLIBS", ""));
    return flags;
}

Strings host_compiler(Language language)
{
    if (language == LANGUAGE_C)
        return environment_words("CC", "cc");
    return environment_words("CXX", "c++");
}

Strings without_launcher(Strings command)
{
    if (command.count < 2 || !ends_with(command.items[0], "ccache"))
        return command;
    Strings rest = {0};
    push_all(&rest, (Strings){command.items + 1, command.count - 1});
    return rest;
}

const char *host_cross_target(void)
{
    Strings command = host_compiler(LANGUAGE_C);
    PUSH(&command, "-dumpmachine");
    Outcome outcome = process_run((Command){command, .patience = PATIENCE_TO_ANSWER});
    const char *target = trim(buffer_string(&outcome.out));
    struct utsname machine;
    if (outcome.status || !strstr(target, "linux") || uname(&machine) != 0)
        return NULL;
    /* The kernel and the compilers spell that one differently. */
    if (starts_with(replace_all(target, "powerpc", "ppc"), format("%s-", machine.machine)))
        return NULL;
    return target;
}

Strings host_include_folders(void)
{
    Strings command = host_compiler(LANGUAGE_CXX);
    push_all(&command, environment_words("CPPFLAGS", ""));
    push_all(&command, STRINGS("-E", "-v", "-x", "c++", "/dev/null"));
    Outcome outcome = process_run(
        (Command){command, .environment = STRINGS("LC_ALL=C"), .patience = PATIENCE_TO_WORK});
    const char *list = strstr(buffer_string(&outcome.err), "search starts here");
    Strings lines = split_lines(text_or(list, ""));
    Strings folders = {0};
    EACH (String, line, lines)
        if (starts_with(*line, " /"))
            PUSH(&folders, *line + 1);
    return folders;
}

bool host_has_library(const char *name)
{
    Strings files = STRINGS(format("lib%s.so", name), format("lib%s.a", name));
    static bool hangs;
    EACH (String, file, files) {
        if (hangs)
            return false;
        Strings command = host_compiler(LANGUAGE_C);
        PUSH(&command, format("-print-file-name=%s", *file));
        Outcome outcome = process_run((Command){command, .patience = PATIENCE_TO_ANSWER});
        hangs = outcome.timed_out;
        if (*buffer_string(&outcome.out) == '/')
            return true;
    }
    return false;
}

/* Empty if there is no mpicc. */
static Strings mpi_command(void)
{
    Strings command = environment_words("MPICC", "mpicc");
    PUSH(&command, "-show");
    Outcome outcome = process_run((Command){command, .patience = PATIENCE_TO_WORK});
    if (outcome.status != 0)
        return (Strings){0};
    return shell_split(buffer_string(&outcome.out));
}

Strings mpi_compile_flags(void)
{
    Strings words = mpi_command();
    Strings flags = {0};
    if (words.count)
        flags = STRINGS("-DOMPI_SKIP_MPICXX", "-DMPICH_SKIP_MPICXX");
    EACH (String, word, words)
        if (starts_with(*word, "-I"))
            PUSH(&flags, *word);
    return flags;
}

Strings mpi_link_flags(void)
{
    Strings words = mpi_command();
    Strings flags = {0};
    EACH (String, word, words)
        if (path_matches(*word, STRINGS("-L*", "-l*", "-Wl*", "-pthread")))
            PUSH(&flags, *word);
    return flags;
}
