/* Programs include this by name, though a CUDA file has all that it declares already. */
#include "cuda_runtime.h"
