/* The device's flags, limits and preferences. Only the heap's limit changes what the emulator does;
 * the rest are checked, and kept for the program to read back. */
#ifndef GVGEN_API_SETTINGS_H
#define GVGEN_API_SETTINGS_H

#include "call.h"

cudaError_t need_cache_config(Call *call, enum cudaFuncCache config);
cudaError_t need_bank_config(Call *call, enum cudaSharedMemConfig config);
void settings_reset(void);

#endif
