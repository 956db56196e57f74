/* A second try at a merge that git gives up on because the two sides changed neighbouring lines. */
#ifndef GVGEN_CLOSE_MERGE_H
#define GVGEN_CLOSE_MERGE_H

#include "base/buffer.h"

/* Returns false if they changed the same line, or one that runs on into the other's. All three
 * texts have LF. */
bool close_merge(Buffer yours, Buffer base, Buffer theirs, Buffer *merged);

#endif
