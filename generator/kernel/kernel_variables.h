/* What the templates of a kernel and of its benchmark are told of it. */
#ifndef GVGEN_KERNEL_VARIABLES_H
#define GVGEN_KERNEL_VARIABLES_H

#include "kernel/kernel.h"
#include "template/value.h"

/* The record `kernel`. */
Value *kernel_variables(const Kernel *kernel);
/* Such as "const float *d_x", for NAME_device and less its stream. */
Strings kernel_device_parameters(const Kernel *kernel);

#endif
