/* The folder that a command's --out names. What is there gets replaced, so it may not be the
 * user's. */
#ifndef GVGEN_CLAIM_H
#define GVGEN_CLAIM_H

#include "base/text.h"

/* Marks a new or empty folder as the command's, or any folder if it `is_known` not to be the
 * user's, and keeps other runs out of it until this one ends. Fails if one of the user's `files`
 * lies in it. */
void claim_folder(const char *folder, const char *command, Strings files, bool is_known);

#endif
