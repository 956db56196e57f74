/* Many programs include the driver API's header and use nothing from it. That API is not
 * emulated. */
#ifndef __cuda_cuda_h__
#define __cuda_cuda_h__

/* Programs lean on the real header's bringing these in. */
#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION 13000

#endif
