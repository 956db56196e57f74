#include "doctor/toolkit.h"

#include <stdlib.h>
#include <string.h>

#include "base/disk.h"
#include "base/path.h"
#include "model/catalog.h"
#include "model/choice.h"

static const char *release_in(const Outcome *outcome)
{
    const char *release = strstr(buffer_string(&outcome->out), "release");
    if (outcome->status || !release)
        return "";
    return version_in(release);
}

static void tell_none(Checklist *checklist, const char *named, Strings others)
{
    const char *fix = NULL;
    if (others.count)
        fix = format("Use the one that is installed: %s",
                     checklist_spell(checklist, "nvcc", others.items[0]));
    if (named)
        checklist_fail(checklist, "nvcc", format("%s is named, and is not there", named),
                       "nvcc-not-found", format("%s was not found", named), fix);
    else if (checklist->root && is_on(checklist->project.needs_cuda))
        checklist_fail(checklist, "nvcc", "not found, and this project cannot do without it",
                       "nvcc-not-found", "nvcc was not found",
                       text_or(fix, "Install the CUDA toolkit, or load its module."));
    else
        checklist_add(
            checklist, "nvcc", STATUS_NOTE,
            trim(format("not found, so projects build their CPU version. %s", text_or(fix, ""))));
}

static const char *nvcc_taken_from(const char *variable, const char *value)
{
    if (!*value)
        return "the first found";
    return format("%s=%s", variable, value);
}

/* Outside a project the builds can disagree: CMake reads CUDACXX, and the others NVCC. */
static void tell_disagreement(Checklist *checklist)
{
    const char *nvcc = text_or(getenv("NVCC"), "");
    const char *cudacxx = text_or(getenv("CUDACXX"), "");
    if (!checklist->root && !equal(nvcc, cudacxx))
        checklist_add(checklist, "nvcc", STATUS_NOTE,
                      format("Make and Autotools take %s, and CMake takes %s",
                             nvcc_taken_from("NVCC", nvcc), nvcc_taken_from("CUDACXX", cudacxx)));
}

static void take_nvcc(Checklist *checklist, Installation *found, const char *path)
{
    Toolkit bare = {.path = path_join(disk_resolve("."), path)};
    found->architectures = nvcc_architectures(&bare);
    if (!found->architectures.count) {
        const char *what = format("%s --list-gpu-arch failed or timed out", path);
        checklist_fail(checklist, "nvcc", what, "tool-broken", what,
                       "Run that by hand. The builds need it, and CUDA has had it since 11.1.");
        return;
    }
    checklist_add(checklist, "nvcc", STATUS_OK,
                  format("%s (%s), which the builds pick", path, found->version));
    found->toolkit = nvcc_toolkit_with(bare.path, found->host);
}

static void tell_broken(Checklist *checklist, const char *path, const Outcome *outcome,
                        Strings others)
{
    Finding finding = finding_in(outcome, path);
    const char *detail = format("%s %s", path, outcome->timed_out ? "timed out" : "does not run");
    const char *fix = NULL;
    if (others.count)
        fix = format("Use another: %s", checklist_spell(checklist, "nvcc", others.items[0]));
    checklist_fail(checklist, "nvcc", detail, finding.kind, finding.evidence, fix);
}

Installation check_nvcc(Checklist *checklist)
{
    const char *named = checklist_setting(checklist, "nvcc");
    const char *wanted = checklist_setting(checklist, "cuda");
    if (wanted && contains(STRINGS("0", "off", "no", "false"), lower(wanted))) {
        checklist_add(checklist, "nvcc", STATUS_NOTE, "not needed, since this build has CUDA off");
        return (Installation){0};
    }
    Strings picked = nvcc_search(named);
    Strings all = {0}, descriptions = {0};
    bool has_pick = picked.count && process_find(picked.items[0]);
    if (has_pick)
        PUSH(&all, picked.items[0]);
    Strings installed = nvcc_installed();
    EACH (String, path, installed)
        push_unique(&all, *path);

    Process *asking = allocate(all.count, sizeof *asking);
    for (size_t i = 0; i < all.count; i++)
        asking[i] =
            process_start(check_command(STRINGS(all.items[i], "--version"), PATIENCE_TO_ANSWER));
    Installation found = {.host = checklist_setting(checklist, "host")};
    Outcome first = {0};
    if (has_pick)
        first = process_wait(asking[0]);
    for (size_t i = has_pick; i < all.count; i++) {
        Outcome outcome = process_wait(asking[i]);
        const char *release = release_in(&outcome);
        if (*release)
            PUSH(&found.others, all.items[i]);
        else
            release = "does not run";
        PUSH(&descriptions, format("%s (%s)", all.items[i], release));
    }

    found.version = release_in(&first);
    if (!has_pick)
        tell_none(checklist, named, found.others);
    else if (!*found.version)
        tell_broken(checklist, all.items[0], &first, found.others);
    else
        take_nvcc(checklist, &found, all.items[0]);
    if (descriptions.count)
        checklist_add(checklist, "other nvcc", STATUS_NOTE, join(descriptions, ", "));
    tell_disagreement(checklist);
    return found;
}

void check_libraries(Checklist *checklist, const Toolkit *toolkit)
{
    Strings wanted = checklist->root ? project_libraries(&checklist->project) : layer_names("libs");
    Strings found = {0}, lacking = {0};
    EACH (String, name, wanted) {
        const char *file = ini_get(choice_ini("libs", *name), "toolkit", "file", NULL);
        if (!file)
            continue;
        if (nvcc_has_library(toolkit, file))
            push_unique(&found, *name);
        else
            push_unique(&lacking, *name);
    }
    if (!lacking.count) {
        if (found.count)
            checklist_add(checklist, "libraries", STATUS_OK, join(found, ", "));
        return;
    }
    const char *lacks = format("this toolkit lacks %s", join(lacking, ", "));
    if (checklist->root)
        checklist_fail(checklist, "libraries", lacks, "math-libs-elsewhere", lacks,
                       format("Install the development package of each, or if the code needs none: "
                              "gvgen update --libs=-%s",
                              join(lacking, ",-")));
    else if (found.count)
        checklist_add(checklist, "libraries", STATUS_NOTE,
                      format("%s; %s", join(found, ", "), lacks));
    else
        checklist_add(checklist, "libraries", STATUS_NOTE, lacks);
}
