/* Telling a feature that is not emulated from a mistake in the user's code, by what the compiler
 * and the linker said. data/unsupported.ini has the features. */
#ifndef GVGEN_UNSUPPORTED_H
#define GVGEN_UNSUPPORTED_H

#include "emulate/findings.h"

typedef struct {
    const char *messages;
    Strings own_files; /* absolute paths */
    Strings stand_ins; /* the headers that were given as empty files */
    const char *folder; /* where the tool ran */
} Failure;

Finding unsupported_finding(const char *feature, Spot spot);
/* The first use of each feature, and the line that includes its header. */
Findings unsupported_in_compile(const Failure *failure);
Findings unsupported_in_link(const Failure *failure);
/* Whether these account for a failure. A header alone does not: it may never have been used. */
bool unsupported_explains(Findings findings);

/* Whether the header belongs to a feature that is not emulated. */
bool unsupported_has_header(const char *header);

#endif
