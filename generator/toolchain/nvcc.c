#include "toolchain/nvcc.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "base/disk.h"
#include "base/path.h"
#include "base/process.h"
#include "toolchain/compiler.h"

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    if (!value || !*value)
        return NULL;
    return value;
}

/* nvcc finds the rest of its toolkit from its own path, so a symlink to it must be resolved. */
static const char *resolve(const char *nvcc)
{
    const char *found = process_find(nvcc);
    if (!found)
        return nvcc;
    const char *real = disk_resolve(found);
    return ends_with(real, "/nvcc") ? real : found;
}

Strings nvcc_search(const char *named)
{
    if (named)
        return STRINGS(resolve(named));
    Strings folders = split(text_or(variable("PATH"), ""), ":");
    Strings homes = STRINGS("CUDA_HOME", "CUDA_PATH");
    EACH (String, home, homes)
        if (variable(*home))
            PUSH(&folders, path_join(variable(*home), "bin"));
    PUSH(&folders, "/usr/local/cuda/bin");
    Strings found = {0};
    EACH (String, folder, folders)
        if (process_find(format("%s/nvcc", *folder)))
            push_unique(&found, resolve(format("%s/nvcc", *folder)));
    return found;
}

Strings nvcc_candidates(void)
{
    return nvcc_search(text_or(variable("NVCC"), variable("CUDACXX")));
}

Strings nvcc_installed(void)
{
    Strings found = nvcc_search(NULL);
    Strings places = STRINGS("/usr/local/cuda-*/bin/nvcc", "/opt/cuda*/bin/nvcc",
                             "/opt/nvidia/hpc_sdk/*/*/cuda/*/bin/nvcc");
    EACH (String, place, places) {
        glob_t matches = {0};
        glob(*place, 0, NULL, &matches);
        for (size_t i = matches.gl_pathc; i > 0; i--)
            push_unique(&found, resolve(format("%s", matches.gl_pathv[i - 1])));
        globfree(&matches);
    }
    return found;
}

/* The lines of --dryrun, without the "#$ " that starts each. */
static Strings dry_run(Strings command)
{
    Strings arguments = {0}, steps = {0};
    push_all(&arguments, command);
    PUSH(&arguments, "--dryrun");
    Outcome outcome = process_run((Command){arguments, .patience = 2 * PATIENCE_TO_ANSWER});
    Strings lines = split_lines(buffer_string(&outcome.err));
    EACH (String, line, lines)
        if (starts_with(*line, "#$ "))
            PUSH(&steps, *line + 3);
    return steps;
}

static const char *setting(Strings lines, const char *name)
{
    const char *prefix = format("%s=", name);
    const char *value = "";
    EACH (String, line, lines)
        if (starts_with(*line, prefix))
            value = *line + strlen(prefix);
    return value;
}

static Strings folders_in(const char *flags, const char *option)
{
    Strings words = shell_split(flags);
    Strings folders = {0};
    EACH (String, word, words) {
        if (!starts_with(*word, option))
            continue;
        const char *folder = *word + strlen(option);
        if (*folder && !ends_with(folder, "/stubs") && disk_target_kind(folder) == KIND_FOLDER)
            push_unique(&folders, disk_resolve(folder));
    }
    return folders;
}

Toolkit nvcc_toolkit(const char *nvcc)
{
    return nvcc_toolkit_with(nvcc, variable("CUDAHOSTCXX"));
}

Toolkit nvcc_toolkit_with(const char *nvcc, const char *host_compiler)
{
    Toolkit toolkit = {.path = nvcc, .command = STRINGS(nvcc)};
    if (host_compiler)
        PUSH(&toolkit.command, format("-ccbin=%s", host_compiler));
    Strings command = {0};
    push_all(&command, toolkit.command);
    push_all(&command, STRINGS("-c", "-x", "cu", "/dev/null"));
    Strings lines = dry_run(command);
    toolkit.include_folders = folders_in(setting(lines, "INCLUDES"), "-I");
    toolkit.library_folders = folders_in(setting(lines, "LIBRARIES"), "-L");
    return toolkit;
}

Toolkit nvcc_find(void)
{
    Strings candidates = nvcc_candidates();
    if (!candidates.count)
        return (Toolkit){0};
    return nvcc_toolkit(candidates.items[0]);
}

Strings nvcc_architectures(const Toolkit *toolkit)
{
    Strings known = {0};
    if (!toolkit->path)
        return known;
    Outcome outcome = process_run(
        (Command){STRINGS(toolkit->path, "--list-gpu-arch"), .patience = 2 * PATIENCE_TO_ANSWER});
    Strings lines = split_lines(buffer_string(&outcome.out));
    EACH (String, line, lines)
        if (starts_with(*line, "compute_"))
            PUSH(&known, *line + strlen("compute_"));
    sort_numbers(&known);
    return known;
}

/* NVIDIA's HPC SDK keeps the maths libraries beside the toolkit, not in it. */
bool nvcc_has_library(const Toolkit *toolkit, const char *name)
{
    Strings folders = {0};
    push_all(&folders, toolkit->library_folders);
    if (toolkit->path) {
        const char *top = path_folder(path_folder(toolkit->path));
        PUSH(&folders, format("%s/../../math_libs/%s/lib64", top, path_name(top)));
    }
    EACH (String, folder, folders)
        if (disk_is_readable(format("%s/lib%s.so", *folder, name)) ||
            disk_is_readable(format("%s/stubs/lib%s.so", *folder, name)))
            return true;
    return host_has_library(name);
}

Strings nvcc_host_flags(const Toolkit *toolkit)
{
    Strings flags = {0};
    EACH (String, folder, toolkit->include_folders)
        if (!equal(*folder, "/usr/include"))
            push_all(&flags, STRINGS("-isystem", *folder));
    return flags;
}

Strings nvcc_link_flags(const Toolkit *toolkit)
{
    Strings flags = {0};
    EACH (String, folder, toolkit->library_folders)
        PUSH(&flags, format("-L%s", *folder));
    push_all(&flags, STRINGS("-lcudart_static", "-ldl", "-lrt", "-lpthread", "-lstdc++", "-lm"));
    return flags;
}

/* nvcc runs its tools with a PATH and variables of its own, which a shell would not have. */
static Strings stand_alone(const char *line, Strings lines)
{
    Strings words = shell_split(replace_all(line, "$CICC_PATH", setting(lines, "CICC_PATH")));
    if (!words.count)
        return words;
    Strings folders = split(setting(lines, "PATH"), ":");
    EACH (String, folder, folders)
        if (!strchr(words.items[0], '/') && process_find(path_join(*folder, words.items[0])))
            words.items[0] = path_join(*folder, words.items[0]);
    Strings command = {0};
    if (ends_with(words.items[0], "cicc"))
        command =
            STRINGS("env", format("NVVMIR_LIBRARY_DIR=%s", setting(lines, "NVVMIR_LIBRARY_DIR")));
    push_all(&command, words);
    return command;
}

static bool runs_a_tool(const char *line)
{
    bool sets_variable = line[strcspn(line, "= ")] == '=';
    if (!*line || sets_variable)
        return false;
    return !starts_with(line, "rm ") && !starts_with(line, "--");
}

CommandLines nvcc_steps(Strings command)
{
    Strings lines = dry_run(command);
    CommandLines steps = {0};
    EACH (String, line, lines)
        if (runs_a_tool(*line))
            PUSH(&steps, stand_alone(*line, lines));
    return steps;
}
