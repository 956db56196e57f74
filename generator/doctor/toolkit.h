/* Checks which nvcc the builds will pick, and the libraries that come with it. */
#ifndef GVGEN_TOOLKIT_H
#define GVGEN_TOOLKIT_H

#include "doctor/exam.h"
#include "toolchain/nvcc.h"

typedef struct {
    Toolkit toolkit; /* zero unless the nvcc runs */
    const char *version, *host; /* `host` is NULL for nvcc's default */
    Strings architectures;
    Strings others; /* the other nvccs that run */
} Installation;

Installation check_nvcc(Exam *exam);
void check_libraries(Exam *exam, const Toolkit *toolkit);

#endif
