/* Writing files that can be made again: intermediates and trial builds. A project's own files go
 * through write/apply.h. Each of these fails with the path and the reason. */
#ifndef GVGEN_SCRATCH_H
#define GVGEN_SCRATCH_H

#include "base/buffer.h"

void scratch_folder(const char *path);
/* Makes the folders above the file, and replaces a file that is there, but not through a link. */
void scratch_write(const char *path, Buffer contents);
void scratch_link(const char *target, const char *path);
/* Adds to a file if it can. It never fails. */
void scratch_append(const char *path, const char *text);
/* This run's private folder under $TMPDIR, which goes when the program ends. */
const char *scratch_temporary(void);
/* Removes a file or a whole tree, following no link. It never fails. */
void scratch_remove(const char *path);

#endif
