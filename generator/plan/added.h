/* Reads the records in .gvgen/added/, which plan/records.h writes for gvgen add. */
#ifndef GVGEN_ADDED_H
#define GVGEN_ADDED_H

#include "base/ini.h"
#include "plan/plan.h"

typedef struct {
    const char *what, *name; /* as in gvgen add WHAT NAME */
    const char *path; /* of the record itself */
    Buffer bytes;
    LIST(IniEntry) files; /* each key is a path, and its value the checksum of what was written */
} Added;

typedef LIST(Added) AddedList;

/* All that name a file, but the helpers'. Fails at a path that gvgen add could not have written. */
AddedList added_read_all(const char *root);
/* As a record gives it. */
const char *added_checksum(Buffer bytes);
/* Whether the bytes are the text with that checksum, but for line endings and a BOM. */
bool added_is_unedited(Buffer bytes, const char *checksum);
/* Plans the record without those files, or its end if it would then have none. */
void added_forget(Plan *plan, const Added *record, Strings paths);

#endif
