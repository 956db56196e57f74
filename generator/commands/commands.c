#include "commands/commands.h"

const Subcommand subcommands[] = {
    {"new", "[PATH]", "Create a C/CUDA project in a new or empty folder",
     "gvgen new myproj\n"
     "gvgen new myproj --build=make --arch=80,90 --with=bench",
     command_new},
    {"init", "[DIR]", "Give a folder of C, C++ and CUDA files a working build",
     "gvgen init --build=make\n"
     "gvgen init --attach\n"
     "gvgen init lab3 --include=../common --exclude='old/*' --dry-run",
     command_init},
    {"add", "KIND NAME | source FILE...",
     "Add a kernel, module, program, test, bench, binding, sample or source",
     "gvgen add kernel axpy --args='double alpha, const double x[n], double y[n]'\n"
     "gvgen add kernel total --pattern=reduce --type=double\n"
     "gvgen add bench axpy\n"
     "gvgen add module parser\n"
     "gvgen add program convert\n"
     "gvgen add source src/fft.cpp tests/test_fft.c\n"
     "gvgen add sample device-query",
     command_add},
    {"remove", "KIND NAME | demo", "Take out the demo, or anything that gvgen add writes",
     "gvgen remove demo\n"
     "gvgen remove kernel axpy --dry-run\n"
     "gvgen remove module src/fft.cpp",
     command_remove},
    {"update", "", "Bring a project's generated files up to date, or change its choices",
     "gvgen update --dry-run\n"
     "gvgen update --with=+github --libs=none --no-rdc\n"
     "gvgen update --pkg=+zlib --project-version=2.3.1\n"
     "gvgen update --build=cmake",
     command_update},
    {"stages", "[FILE...]", "Show how your code is preprocessed, compiled, assembled and linked",
     "gvgen stages\n"
     "gvgen stages main.c kernel.cu --html=stages.html\n"
     "gvgen stages --break=extern-c",
     command_stages},
    {"emulate", "[FILE... | PROGRAM] [-- ARGS...]",
     "Run CUDA code on the CPU, with no GPU or toolkit, and find its bugs",
     "gvgen emulate matmul.cu -- 256\n"
     "gvgen emulate --tests --json=findings.json\n"
     "gvgen emulate main.c kernel.cu --ignore=uninitialized",
     command_emulate},
    {"doctor", "", "Say why CUDA will not build or run here, or explain a failed build",
     "gvgen doctor\n"
     "make 2>&1 | gvgen doctor --log=-",
     command_doctor},
    {"list", "", "Show the values that the options take", "", command_list},
    {"help", "[COMMAND]", "Show how to use gvgen or one of its commands", "", command_help},
    {NULL, NULL, NULL, NULL, NULL},
};

Strings subcommand_names(void)
{
    Strings names = {0};
    for (const Subcommand *command = subcommands; command->name; command++)
        PUSH(&names, command->name);
    return names;
}

const Subcommand *subcommand_find(const char *name)
{
    for (const Subcommand *command = subcommands; command->name; command++)
        if (equal(command->name, name))
            return command;
    Strings names = STRINGS("--help", "--version");
    push_all(&names, subcommand_names());
    const char *next_step =
        format("%sRun 'gvgen help' for the commands.", did_you_mean(name, names));
    if (*name == '-')
        fail_at(COMMAND_LINE, next_step, "expected a command before '%s'", name);
    fail_at(COMMAND_LINE, next_step, "there is no command '%s'", name);
}
