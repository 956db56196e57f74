/* Checks which nvcc the builds will pick, and the libraries that come with it. */
#ifndef GVGEN_TOOLKIT_H
#define GVGEN_TOOLKIT_H

#include "doctor/checklist.h"
#include "toolchain/nvcc.h"

typedef struct {
    Toolkit toolkit; /* zero unless the nvcc runs */
    const char *version, *host; /* `host` is NULL for nvcc's default */
    Strings architectures, specific; /* such as 90, and 90a */
    Strings others; /* the other nvccs that run */
} Installation;

Installation check_nvcc(Checklist *checklist);
void check_libraries(Checklist *checklist, const Toolkit *toolkit);

#endif
