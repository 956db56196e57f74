#include "doctor/gpu.h"

#include <stdlib.h>
#include <string.h>

#include "doctor/trial_build.h"

typedef struct {
    Strings names, architectures; /* without repeats */
    size_t count;
    const char *driver; /* NULL if nvidia-smi gave none */
} Gpus;

Process gpus_ask(void)
{
    return process_start(
        check_command(STRINGS("nvidia-smi", "--query-gpu=name,compute_cap,driver_version",
                              "--format=csv,noheader"),
                      2 * PATIENCE_TO_ANSWER));
}

static Gpus read_gpus(Checklist *checklist, Process asking)
{
    Gpus gpus = {0};
    Outcome outcome = process_wait(asking);
    Strings lines = split_lines(outcome.status ? "" : buffer_string(&outcome.out));
    EACH (String, line, lines) {
        Strings cells = split(*line, ",");
        if (cells.count < 3 || !*version_in(cells.items[cells.count - 2]))
            continue;
        const char *arch = replace_all(version_in(cells.items[cells.count - 2]), ".", "");
        push_unique(&gpus.names, format("%s (architecture %s)", trim(cells.items[0]), arch));
        push_unique(&gpus.architectures, arch);
        gpus.driver = trim(cells.items[cells.count - 1]);
        gpus.count++;
    }
    sort_numbers(&gpus.architectures);
    if (!outcome.status || !process_find("nvidia-smi"))
        return gpus;
    /* A login node often has nvidia-smi and no GPU, so only a known fault is a problem. */
    Finding finding = finding_in(&outcome, "nvidia-smi");
    if (equal(finding.kind, "tool-broken"))
        checklist_add(checklist, "nvidia-smi", STATUS_NOTE, format("fails: %s", finding.evidence));
    else
        checklist_fail(checklist, "nvidia-smi", outcome.timed_out ? "timed out" : "does not work",
                       finding.kind, finding.evidence, NULL);
    return gpus;
}

static const char *number_of(const char *arch)
{
    return substring(arch, strspn(arch, DIGITS));
}

static bool is_older(const char *arch, const char *other)
{
    return strtol(arch, NULL, 10) < strtol(other, NULL, 10);
}

static void check_gpus(Checklist *checklist, const Installation *cuda, const Gpus *gpus)
{
    const char *list = format("%s%s", gpus->count > 1 ? format("%zu: ", gpus->count) : "",
                              join(gpus->names, ", "));
    Strings known = cuda->architectures;
    if (!gpus->count)
        return;
    EACH (String, arch, gpus->architectures) {
        if (known.count && is_older(*arch, known.items[0])) {
            checklist_fail(checklist, "GPU",
                           format("%s; nvcc %s starts at %s", list, cuda->version, known.items[0]),
                           "arch-too-old", list,
                           format("Use a toolkit that knows architecture %s: CUDA %s.", *arch,
                                  is_older(*arch, "35")   ? "10 or earlier"
                                  : is_older(*arch, "50") ? "11"
                                                          : "12"));
            return;
        }
        if (known.count && !contains(known, *arch)) {
            checklist_add(
                checklist, "GPU", STATUS_NOTE,
                format("%s; nvcc %s does not know %s, so the driver must compile PTX for it. "
                       "A newer toolkit gives faster code.",
                       list, cuda->version, *arch));
            return;
        }
    }
    checklist_add(checklist, "GPU", STATUS_OK,
                  format("%s%s", list, known.count ? ", which nvcc knows" : ""));
}

/* As the builds choose: those that are set, else the GPUs'. With neither, the oldest serves. */
static Strings choose_architectures(Checklist *checklist, const Installation *cuda,
                                    const Gpus *gpus)
{
    const char *set = checklist_setting(checklist, "arch"), *typed = set ? set
                                                                     : checklist->root
                                                                         ? checklist->project.arch
                                                                         : "";
    Strings words = split(replace_all(replace_all(typed, "sm_", ""), ".", ""), ",; \"'"),
            known = cuda->architectures, chosen = {0};
    if (!words.count || equal(words.items[0], "native") || starts_with(words.items[0], "all"))
        words = (Strings){0};
    EACH (String, word, words) {
        if (contains(known, number_of(*word))) {
            PUSH(&chosen, substring(*word, strcspn(*word, "-")));
            continue;
        }
        const char *kind = !is_digit(**word) || is_older(*word, "10") ? "arch-malformed"
                           : is_older(*word, known.items[0])          ? "arch-too-old"
                                                                      : "arch-too-new";
        const char *what = format("nvcc %s cannot build for architecture %s", cuda->version, *word);
        checklist_fail(
            checklist, "architectures", what, kind, what,
            format("Choose from %s, as in: %s", join(known, ", "),
                   checklist_spell(checklist, "arch",
                                   gpus->count && contains(known, gpus->architectures.items[0])
                                       ? gpus->architectures.items[0]
                                       : known.items[0])));
    }
    EACH (String, arch, gpus->architectures)
        if (!words.count && contains(known, *arch))
            PUSH(&chosen, *arch);
    if (!chosen.count)
        PUSH(&chosen, known.items[0]);
    sort_numbers(&chosen);
    return chosen;
}

static const char *line_after(const Outcome *run, const char *word)
{
    Strings lines = split_lines(buffer_string(&run->out));
    EACH (String, line, lines)
        if (starts_with(*line, word))
            return *line + strlen(word);
    return "";
}

static void check_driver(Checklist *checklist, const Installation *cuda, const Gpus *gpus,
                         const char *supported)
{
    const char *what = format("%s%sfor CUDA up to %s", gpus->driver ? gpus->driver : "",
                              gpus->driver ? ", " : "", supported);
    if (version_is_below(supported, number_of(cuda->version)))
        checklist_fail(checklist, "driver", format("%s; the toolkit is %s", what, cuda->version),
                       "driver-insufficient", what,
                       format("Upgrade the driver, or build with a CUDA %s toolkit: %s",
                              number_of(supported),
                              checklist_spell(checklist, "nvcc", "/path/to/nvcc")));
    else if (version_is_below(supported, cuda->version))
        checklist_add(checklist, "driver", STATUS_NOTE,
                      format("%s; it runs this toolkit's machine code, but not its PTX", what));
    else
        checklist_add(checklist, "driver", STATUS_OK, what);
}

static void judge_run(Checklist *checklist, const Installation *cuda, const Gpus *gpus,
                      const Outcome *run)
{
    const char *supported = line_after(run, "driver "), *error = line_after(run, "error "),
               *hidden = getenv("CUDA_VISIBLE_DEVICES");
    bool has_driver = *supported && !equal(supported, "0.0"), is_stub = starts_with(error, "34 ");
    if (has_driver && !is_stub)
        check_driver(checklist, cuda, gpus, supported);
    if (!run->status) {
        checklist_add(checklist, "kernel", STATUS_OK,
                      format("compiled, linked and ran on %s", line_after(run, "ran ")));
    } else if (starts_with(error, "100 ")) {
        checklist_add(
            checklist, "kernel", STATUS_NOTE,
            format("compiled and linked, but not run: no GPU is visible (error 100)%s",
                   hidden ? format(", with CUDA_VISIBLE_DEVICES=%s", shell_word(hidden)) : ""));
    } else if (*error && !gpus->count && (!has_driver || is_stub)) {
        checklist_add(checklist, "GPU", STATUS_NOTE,
                      format("none: no NVIDIA driver answers%s, so programs run on the CPU",
                             is_stub ? ", only the toolkit's stub" : ""));
        checklist_add(checklist, "kernel", STATUS_OK, "compiled and linked, but not run");
    } else if (has_driver && starts_with(error, "35 ") &&
               version_is_below(supported, number_of(cuda->version))) {
        checklist_add(checklist, "kernel", STATUS_NOTE,
                      "compiled and linked, but this driver cannot run it");
    } else {
        Finding finding = finding_in(run, "the trial program");
        bool needs_arch = gpus->count &&
                          contains(cuda->architectures, gpus->architectures.items[0]) &&
                          (starts_with(error, "209 ") || starts_with(error, "222 "));
        checklist_fail(
            checklist, "kernel", "compiled and linked, but did not run", finding.kind,
            *error ? format("error %s", error) : finding.evidence,
            needs_arch ? format("Build for this GPU: %s",
                                checklist_spell(checklist, "arch", join(gpus->architectures, ",")))
                       : NULL);
    }
}

void check_kernel(Checklist *checklist, const Installation *cuda, Process asking)
{
    Gpus gpus = read_gpus(checklist, asking);
    Outcome run;
    bool has_nvcc = cuda->toolkit.path != NULL;
    Strings chosen =
        cuda->architectures.count ? choose_architectures(checklist, cuda, &gpus) : (Strings){0};
    bool built = has_nvcc && trial_build(checklist, cuda, chosen, &run);
    check_gpus(checklist, cuda, &gpus);
    if (built)
        judge_run(checklist, cuda, &gpus, &run);
    else if (gpus.driver)
        checklist_add(checklist, "driver", STATUS_OK, gpus.driver);
    else
        checklist_add(checklist, "GPU", STATUS_NOTE, "none was found, so programs run on the CPU");
}
