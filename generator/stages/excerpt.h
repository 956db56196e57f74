/* The few lines that best show what a step did. */
#ifndef GVGEN_EXCERPT_H
#define GVGEN_EXCERPT_H

#include "stages/build.h"

Strings excerpt_of(const Build *build, const Unit *unit, const Step *step, size_t most);

#endif
