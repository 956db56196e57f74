/* The folder and the page that gvgen stages writes. What is there gets replaced, so neither may be
 * the user's. */
#ifndef GVGEN_OUTPUT_H
#define GVGEN_OUTPUT_H

#include "base/text.h"

/* Marks a new or empty folder as gvgen's, and keeps other runs out of it until this one ends.
 * Fails if one of the user's `files` lies in it. */
void output_claim_folder(const char *folder, Strings files);
/* Fails unless the path is free, empty or an earlier page. */
void output_check_page(const char *path);

#endif
