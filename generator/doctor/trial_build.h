/* Builds data/trial.cu as the generated builds would, and runs it. */
#ifndef GVGEN_TRIAL_BUILD_H
#define GVGEN_TRIAL_BUILD_H

#include "doctor/toolkit.h"

/* Returns false, having said why and what does work, if it could not be built. */
bool trial_build(Checklist *checklist, const Installation *cuda, Strings architectures,
                 Outcome *run);

#endif
