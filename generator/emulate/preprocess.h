/* Preprocessing against the emulator's headers. */
#ifndef GVGEN_PREPROCESS_H
#define GVGEN_PREPROCESS_H

#include "emulate/objects.h"

/* Gives each its text and own files, or else its errors. */
void preprocess_all(const Tools *tools, Objects objects);

#endif
