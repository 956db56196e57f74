/* GPU architectures as people write them. Whether nvcc knows one is for the build to check: the
 * project may be built on another machine. */
#ifndef GVGEN_ARCH_H
#define GVGEN_ARCH_H

#include "base/report.h"
#include "base/text.h"

/* Turns "sm_90, 8.6" into "86 90", and "native" into "". */
const char *arch_parse(const char *typed, Place place);

typedef struct {
    const char *text; /* as the builds see it, without sm_ and dots */
    const char *name; /* such as "86" or "90a"; NULL if no build takes that spelling */
} ArchWord;

typedef LIST(ArchWord) ArchWords;

/* Reads a build's own setting, such as CUDA_ARCH, and never fails. The builds take fewer spellings
 * than arch_parse: 86, 8.6, sm_86 and 86-real, but not compute_86 or 8.6+PTX. The list is empty if
 * the setting leaves the choice to the build, as native, all and all-major do. */
ArchWords arch_read_setting(const char *setting);

#endif
