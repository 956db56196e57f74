/* Builds data/trial.cu as the generated builds would, and runs it. */
#ifndef GVGEN_TRIAL_BUILD_H
#define GVGEN_TRIAL_BUILD_H

#include "doctor/toolkit.h"
#include "model/arch.h"

/* Returns false, having said why and what does work, if it could not be built. */
bool trial_build(Checklist *checklist, const Installation *cuda, ArchChoice architectures);
Outcome trial_build_run(void);

#endif
