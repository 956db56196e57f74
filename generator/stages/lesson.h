/* The stages on a terminal. */
#ifndef GVGEN_LESSON_H
#define GVGEN_LESSON_H

#include "stages/build.h"

/* With `stepwise` it shows more, and on a terminal waits after each stage. */
void lesson_print(const Build *build, bool stepwise);
/* The step that failed, its message and why. `kind` names the cause if it is known already. */
void lesson_print_failure(const Build *build, const char *kind);

#endif
