/* Reading the disk. A missing file is an answer; an unreadable one is an error. */
#ifndef GVGEN_DISK_H
#define GVGEN_DISK_H

#include "base/text.h"

typedef enum { KIND_MISSING, KIND_FILE, KIND_FOLDER, KIND_LINK, KIND_OTHER } FileKind;

/* What is at the path itself, and what is there once symbolic links are followed. */
FileKind disk_kind(const char *path);
FileKind disk_target_kind(const char *path);
/* The names in a folder, sorted. */
Strings disk_list(const char *folder);
/* The absolute path with no symbolic link in it. The path's last parts need not exist. */
const char *disk_resolve(const char *path);
/* The nearest of `folder` and its parents that holds `name`, as an absolute path, or NULL. */
const char *disk_find_above(const char *folder, const char *name);

#endif
