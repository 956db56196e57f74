/* Checks the architectures that the build will choose. */
#ifndef GVGEN_ARCHITECTURES_H
#define GVGEN_ARCHITECTURES_H

#include "doctor/toolkit.h"
#include "model/arch.h"

/* Returns as much of the choice as decides whether a kernel runs on those GPUs. */
ArchChoice check_architectures(Checklist *checklist, const Installation *cuda, Strings gpus);

#endif
