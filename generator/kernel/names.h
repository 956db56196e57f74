/* Keeps the names of a user's parameters apart from those that the templates use. Templates get
 * each name with a mark before it, and names_settled takes the marks off the rendered text. */
#ifndef GVGEN_NAMES_H
#define GVGEN_NAMES_H

#include "base/text.h"

#define PARAMETER_MARK "gvgen__parameter__"
#define FUNCTION_MARK "gvgen__function__"

/* `own` are the names that the templates declare for themselves. */
const char *names_settled(const char *code, Strings own);

#endif
