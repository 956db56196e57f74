/* GPU architectures as people write them. Whether nvcc knows one is for the build to check: the
 * project may be built on another machine. */
#ifndef GVGEN_ARCH_H
#define GVGEN_ARCH_H

#include "base/report.h"
#include "base/text.h"

/* Turns "sm_90, 8.6" into "86 90", and "native" into "". */
const char *arch_parse(const char *typed, Place place);

/* The words of a build's own setting, as the builds see them: "SM_80,8.6" gives 80 and 86. */
Strings arch_words(const char *setting);

/* What a build chooses from. */
typedef struct {
    Strings known; /* by nvcc, oldest first, and at least one */
    Strings specific; /* those that nvcc knows with a suffix, such as 90a and 100f */
    Strings gpus; /* the machine's */
    bool numbers_give_ptx; /* each plain number does, as in CMake's own settings */
} ArchOffer;

typedef struct {
    Strings real, ptx; /* oldest first; both are empty if the setting is "off" */
    Strings refused;
} ArchChoice;

/* Reads a build's own setting, such as CUDA_ARCH, as the builds do; tests/contract.txt holds them
 * to one meaning. They take fewer spellings than arch_parse: not compute_86 or 8.6+PTX. */
ArchChoice arch_choose(const char *setting, const ArchOffer *offer);

#endif
