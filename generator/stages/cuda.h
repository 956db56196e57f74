/* A CUDA file's stages. nvcc runs them all; its --dryrun and --time say what they were. */
#ifndef GVGEN_CUDA_H
#define GVGEN_CUDA_H

#include "stages/build.h"

void cuda_start(const Recipe *recipe, Unit *unit);
/* Waits for nvcc, and returns whether it made the object. */
bool cuda_finish(Unit *unit);
/* A cubin's machine code as text, or NULL if cuobjdump is not installed. */
const char *cuda_disassemble(const Recipe *recipe, const char *cubin);

#endif
