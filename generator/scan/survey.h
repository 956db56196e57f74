/* Finds the files in the folder. */
#ifndef GVGEN_SURVEY_H
#define GVGEN_SURVEY_H

#include "scan/model.h"

/* Makes a unit of each source that no pattern excludes. Returns how many were excluded. */
size_t survey_folder(Scan *scan, Strings excludes);
/* The file at that path, which may be outside the folder or in a part that was skipped; or NULL. */
File *survey_file(Scan *scan, const char *path);

#endif
