/* Finds any of many keys in one pass over a line: the Aho-Corasick automaton. */
#ifndef GVGEN_FINDER_H
#define GVGEN_FINDER_H

#include "base/text.h"

typedef struct Finder Finder;

/* The keys are ASCII, and none is empty. */
Finder *finder_make(Strings keys);
/* Calls `found` with the index of each key that the line holds, perhaps more than once. */
void finder_run(const Finder *finder, const char *line, void (*found)(size_t key, void *context),
                void *context);

#endif
