/* Makes users' text safe for the place where it lands. A template asks with {{author.c}}. */
#ifndef GVGEN_ESCAPE_H
#define GVGEN_ESCAPE_H

#include "base/text.h"

/* NULL if there is no such destination. */
const char *escape_for(const char *destination, const char *text);
Strings escape_destinations(void);

#endif
