/* What kernels print. As on a GPU, it comes out when the host next waits for the device. */
#ifndef GVGEN_EMULATOR_PRINT_H
#define GVGEN_EMULATOR_PRINT_H

#include <stdarg.h>

#include "runtime/core.h"

void print_later(uintptr_t caller, const char *format, va_list arguments) PRINTF(2, 0);
/* A worker leaves the kernel. */
void print_end_work(void);
void print_flush(void);
/* At the program's end, when a GPU could have lost it. */
void print_leftovers(void);

#endif
