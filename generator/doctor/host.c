#include "doctor/host.h"

#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "base/scratch.h"
#include "project/choice.h"
#include "template/layer.h"
#include "toolchain/compiler.h"

static void tell_missing(Exam *exam, const char *name, const char *what, const char *package,
                         bool is_needed)
{
    const char *hint = exam_install_hint(package);
    if (is_needed)
        exam_fail(exam, name, what, "tool-missing", what, format("Run: %s", hint));
    else
        exam_tell(exam, name, STATUS_NOTE, format("%s. To have it: %s", what, hint));
}

static void tell_failed(Exam *exam, const char *name, const char *program, const Outcome *outcome,
                        bool is_needed)
{
    Finding finding = exam_read(outcome, program);
    const char *detail =
        format("%s %s", program, outcome->timed_out ? "timed out" : "does not work");
    if (is_needed || outcome->timed_out)
        exam_fail(exam, name, detail, finding.kind, finding.evidence, NULL);
    else
        exam_tell(exam, name, STATUS_NOTE, format("%s: %s", detail, finding.evidence));
}

static bool check_compiler(Exam *exam, Language language, bool is_needed)
{
    const char *name = language == LANGUAGE_C ? "C compiler" : "C++ compiler",
               *file = format("empty.%s", language_suffix(language));
    Strings ask = host_compiler(language), build = host_compiler(language);
    const char *program = join(ask, " ");
    if (!process_find(ask.items[0])) {
        tell_missing(exam, name, format("%s was not found", program),
                     language == LANGUAGE_C ? "cc" : "c++", is_needed);
        return false;
    }
    scratch_write(path_join(scratch_temporary(), file),
                  buffer_of("int main(void) { return 0; }\n"));
    PUSH(&ask, "--version");
    push_all(&build, STRINGS(file, "-o", "empty"));
    Outcome version = process_run(exam_command(ask, PATIENCE_TO_ANSWER));
    Outcome built =
        version.timed_out ? version : process_run(exam_command(build, PATIENCE_TO_WORK));
    const char *text = buffer_string(&version.out), *after_vendor = strstr(text, ") ");
    bool is_gcc = strstr(text, "Free Software") != NULL;
    if (built.status)
        tell_failed(exam, name, program, &built, is_needed);
    else
        exam_tell(exam, name, STATUS_OK,
                  format("%s is %s %s", program,
                         is_gcc                  ? "gcc"
                         : strstr(text, "clang") ? "clang"
                                                 : "version",
                         version_in(is_gcc && after_vendor ? after_vendor : text)));
    return !built.status;
}

void check_compilers(Exam *exam)
{
    Strings variables = STRINGS("CC", "CXX");
    EACH (String, variable, variables) {
        const char *value = exam_setting(exam, *variable);
        if (value)
            setenv(*variable, value, 1);
    }
    exam->has_cc = check_compiler(exam, LANGUAGE_C, true);
    if (!exam->root || equal(exam->project.lang, "c++"))
        check_compiler(exam, LANGUAGE_CXX, exam->root != NULL);
}

/* `tool` is PROGRAM, or PROGRAM:VERSION for the oldest that will do. Returns what it is, or NULL.
 */
static const char *check_tool(Exam *exam, const char *name, const char *tool)
{
    Strings parts = split(tool, ":");
    const char *program = parts.items[0];
    if (!process_find(program)) {
        tell_missing(exam, name, format("%s was not found", program), program, exam->root != NULL);
        return NULL;
    }
    Outcome outcome = process_run(exam_command(STRINGS(program, "--version"), PATIENCE_TO_ANSWER));
    const char *version = version_in(buffer_string(&outcome.out));
    if (outcome.status)
        tell_failed(exam, name, program, &outcome, exam->root != NULL);
    else if (parts.count > 1 && *version && version_is_below(version, parts.items[1]))
        tell_missing(
            exam, name,
            format("%s is %s, and %s or later is needed", program, version, parts.items[1]),
            program, exam->root != NULL);
    else
        return trim(format("%s %s", program, version));
    return NULL;
}

static void check_tools(Exam *exam, const char *name, Strings tools)
{
    Strings found = {0};
    EACH (String, tool, tools) {
        const char *what = check_tool(exam, name, *tool);
        if (what)
            PUSH(&found, what);
    }
    if (found.count == tools.count)
        exam_tell(exam, name, STATUS_OK, join(found, ", "));
}

void check_build_tools(Exam *exam)
{
    Strings builds = exam->root ? STRINGS(exam->project.build) : layer_names("build");
    EACH (String, build, builds) {
        Ini ini = choice_ini("build", *build);
        Strings tools = ini_words(ini, "tools", "own");
        if (exam->root)
            push_all(&tools, ini_words(ini, "tools", "also"));
        if (!exam->root || project_is_library(&exam->project))
            push_all(&tools, ini_words(ini, "tools", "library"));
        check_tools(exam, ini_get(ini, "about", "title", *build), tools);
    }
    if (exam->root && contains(project_libraries(&exam->project), "mpi"))
        check_tools(exam, "MPI", STRINGS(environment_words("MPICC", "mpicc").items[0]));
}
