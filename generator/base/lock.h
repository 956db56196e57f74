/* Taking turns with other runs of gvgen. A lock ends with the process. */
#ifndef GVGEN_LOCK_H
#define GVGEN_LOCK_H

#include <stdbool.h>

/* Each waits for its turn, with a note that names `place`, and is false if it cannot lock.
 * A folder's lock leaves no file, but NFS can lock only a file, which this makes if need be. */
bool lock_folder(const char *folder, const char *place);
bool lock_file(const char *path, const char *place);

#endif
