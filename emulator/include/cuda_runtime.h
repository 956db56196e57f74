/* CUDA as gvgen emulates it on the CPU. Every CUDA file gets this header first, as with nvcc. */
#ifndef __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_H__

#ifndef GVGEN_LINT
#pragma GCC system_header
#endif

#include "cuda_runtime_api.h"
#include "host_defines.h"
#include "vector_functions.h"
#include "vector_types.h"

#ifdef __cplusplus
#include "gvgen/api_overloads.h"
#endif

/* nvcc's own headers bring these in, and programs rely on it. */
#ifdef __CUDACC__
#include <assert.h>
#include <limits.h>
#include <math.h>
#include <new>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <utility>

#include "gvgen/atomics.h"
#include "gvgen/device.h"
#include "gvgen/intrinsics.h"
#include "gvgen/kernel.h"
#include "gvgen/math.h"
#include "gvgen/warp.h"
#endif

#endif
