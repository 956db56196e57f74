/* Undoing the changes of a run that failed, or was killed. */
#ifndef GVGEN_UNDO_H
#define GVGEN_UNDO_H

#include <stdbool.h>

/* Loses no text of the user's, from before the run or after. Returns false, with errno set, if it
 * could not finish; it can then be called again. */
bool undo_pending(const char *root);

#endif
