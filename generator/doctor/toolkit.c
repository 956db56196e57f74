#include "doctor/toolkit.h"

#include <stdlib.h>
#include <string.h>

#include "base/disk.h"
#include "base/path.h"
#include "project/choice.h"
#include "template/layer.h"

static const char *release_in(const Outcome *outcome)
{
    const char *release = strstr(buffer_string(&outcome->out), "release");
    return outcome->status || !release ? "" : version_in(release);
}

static void tell_none(Exam *exam, const char *named, Strings others)
{
    const char *fix = others.count ? format("Use the one that is installed: %s",
                                            exam_spell(exam, "nvcc", others.items[0]))
                                   : NULL;
    if (named)
        exam_fail(exam, "nvcc", format("%s is named, and is not there", named), "nvcc-not-found",
                  format("%s was not found", named), fix);
    else if (exam->root && is_on(exam->project.needs_cuda))
        exam_fail(exam, "nvcc", "not found, and this project cannot do without it",
                  "nvcc-not-found", "nvcc was not found",
                  fix ? fix : "Install the CUDA toolkit, or load its module.");
    else
        exam_tell(exam, "nvcc", STATUS_NOTE,
                  format("not found, so projects build their CPU version.%s%s", fix ? " " : "",
                         fix ? fix : ""));
}

/* Outside a project the builds can disagree: CMake reads CUDACXX, and the others NVCC. */
static void tell_disagreement(Exam *exam)
{
    const char *nvcc = getenv("NVCC"), *cudacxx = getenv("CUDACXX");
    nvcc = nvcc ? nvcc : "";
    cudacxx = cudacxx ? cudacxx : "";
    if (!exam->root && !equal(nvcc, cudacxx))
        exam_tell(exam, "nvcc", STATUS_NOTE,
                  format("Make and Autotools take %s, and CMake takes %s",
                         *nvcc ? format("NVCC=%s", nvcc) : "the first found",
                         *cudacxx ? format("CUDACXX=%s", cudacxx) : "the first found"));
}

static void take_nvcc(Exam *exam, Installation *found, const char *path)
{
    Toolkit bare = {.path = path_join(disk_resolve("."), path)};
    found->architectures = nvcc_architectures(&bare);
    if (!found->architectures.count) {
        const char *what = format("%s --list-gpu-arch failed or timed out", path);
        exam_fail(exam, "nvcc", what, "tool-broken", what,
                  "Run that by hand. The builds need it, and CUDA has had it since 11.1.");
        return;
    }
    exam_tell(exam, "nvcc", STATUS_OK,
              format("%s (%s), which the builds pick", path, found->version));
    found->toolkit = nvcc_toolkit_with(bare.path, found->host);
}

Installation check_nvcc(Exam *exam)
{
    const char *named = exam_setting(exam, "nvcc"), *wanted = exam_setting(exam, "cuda");
    if (wanted && contains(STRINGS("0", "off", "no", "false"), lower(wanted))) {
        exam_tell(exam, "nvcc", STATUS_NOTE, "not needed, since this build has CUDA off");
        return (Installation){0};
    }
    Strings picked = nvcc_search(named), all = {0}, descriptions = {0};
    bool has_pick = picked.count && process_find(picked.items[0]);
    if (has_pick)
        PUSH(&all, picked.items[0]);
    Strings installed = nvcc_installed();
    EACH (String, path, installed)
        push_unique(&all, *path);

    Process *asking = allocate(all.count, sizeof *asking);
    for (size_t i = 0; i < all.count; i++)
        asking[i] =
            process_start(exam_command(STRINGS(all.items[i], "--version"), PATIENCE_TO_ANSWER));
    Installation found = {.host = exam_setting(exam, "host")};
    Outcome first = has_pick ? process_wait(asking[0]) : (Outcome){0};
    for (size_t i = has_pick; i < all.count; i++) {
        Outcome outcome = process_wait(asking[i]);
        PUSH(&descriptions, format("%s (%s)", all.items[i],
                                   *release_in(&outcome) ? release_in(&outcome) : "does not run"));
        if (*release_in(&outcome))
            PUSH(&found.others, all.items[i]);
    }

    found.version = release_in(&first);
    if (!has_pick) {
        tell_none(exam, named, found.others);
    } else if (!*found.version) {
        Finding finding = exam_read(&first, all.items[0]);
        exam_fail(exam, "nvcc",
                  format("%s %s", all.items[0], first.timed_out ? "timed out" : "does not run"),
                  finding.kind, finding.evidence,
                  found.others.count
                      ? format("Use another: %s", exam_spell(exam, "nvcc", found.others.items[0]))
                      : NULL);
    } else {
        take_nvcc(exam, &found, all.items[0]);
    }
    if (descriptions.count)
        exam_tell(exam, "other nvcc", STATUS_NOTE, join(descriptions, ", "));
    tell_disagreement(exam);
    return found;
}

void check_libraries(Exam *exam, const Toolkit *toolkit)
{
    Strings wanted = exam->root ? project_libraries(&exam->project) : layer_names("libs"),
            found = {0}, lacking = {0};
    EACH (String, name, wanted) {
        const char *file = ini_get(choice_ini("libs", *name), "toolkit", "file", NULL);
        if (file)
            push_unique(nvcc_has_library(toolkit, file) ? &found : &lacking, *name);
    }
    const char *lacks = format("this toolkit lacks %s", join(lacking, ", "));
    if (lacking.count && exam->root)
        exam_fail(exam, "libraries", lacks, "math-libs-elsewhere", lacks,
                  format("Install the development package of each, or if the code needs none: "
                         "gvgen update --libs=-%s",
                         join(lacking, ",-")));
    else if (lacking.count)
        exam_tell(exam, "libraries", STATUS_NOTE,
                  found.count ? format("%s; %s", join(found, ", "), lacks) : lacks);
    else if (found.count)
        exam_tell(exam, "libraries", STATUS_OK, join(found, ", "));
}
