/* Builds data/trial.cu as the generated builds would, and runs it. */
#ifndef GVGEN_PROOF_H
#define GVGEN_PROOF_H

#include "doctor/toolkit.h"

/* Returns false, having said why and what does work, if it could not be built. */
bool proof_build(Exam *exam, const Installation *cuda, Strings architectures, Outcome *run);

#endif
