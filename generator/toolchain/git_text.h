/* Merging and comparing text, with git. Neither needs a repository. */
#ifndef GVGEN_GIT_TEXT_H
#define GVGEN_GIT_TEXT_H

#include "base/text.h"

/* Returns false if the result holds conflict markers. */
bool git_merge(Buffer yours, Buffer base, Buffer theirs, Buffer *merged);

/* `count` lines from `start` give way to `new_count` from `new_start`. Lines count from 0. */
typedef struct {
    size_t start, count, new_start, new_count;
} Hunk;

typedef LIST(Hunk) Hunks;

Hunks git_hunks(Buffer before, Buffer after);

typedef struct {
    const char *path;
    const Buffer *before, *after; /* NULL where there is no file */
} Difference;

typedef LIST(Difference) Differences;

/* A unified diff, for patch -p1. */
const char *git_diff(Differences differences);

#endif
