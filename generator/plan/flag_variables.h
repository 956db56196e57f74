/* What templates can know about flags. */
#ifndef GVGEN_FLAG_VARIABLES_H
#define GVGEN_FLAG_VARIABLES_H

#include "model/flags.h"
#include "template/value.h"

/* Sets `flags`, which is false if there are none for a compiler, and `link_words`. */
void flag_variables(Value *variables, const Flags *flags);

#endif
