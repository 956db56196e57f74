/* Checks the driver and the GPUs, and proves the whole by building and running a kernel. */
#ifndef GVGEN_GPU_H
#define GVGEN_GPU_H

#include "doctor/toolkit.h"

/* Starts nvidia-smi, which can be slow, for check_kernel to read. */
Process gpus_ask(void);
void check_kernel(Checklist *checklist, const Installation *cuda, Process asking);

#endif
