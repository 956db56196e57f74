/* Reads a team's template, from a folder or a git repository, as a layer. */
#ifndef GVGEN_TEAM_FETCH_H
#define GVGEN_TEAM_FETCH_H

#include "template/layer.h"

typedef struct {
    Layer layer;
    const char *commit; /* "" for a folder that is not a repository */
} Fetched;

/* The source with a local path made absolute, as seen from `folder`. */
const char *fetch_locate(const char *source, const char *folder);
/* The source less any password or token in it. */
const char *fetch_without_secrets(const char *source);
/* Whether there is a folder, or a repository that answers, at what fetch_locate gave. */
bool fetch_is_reachable(const char *source);
/* The same source, at that commit if it is one that git fetches. */
const char *fetch_at_commit(const char *source, const char *commit);
/* `source` is what fetch_locate gave. Fails beyond the limits, or at a symbolic link. */
Fetched fetch_template(const char *source);

#endif
