/* The stages as one HTML page, which needs nothing else. generator/data/page/ holds its parts. */
#ifndef GVGEN_PAGE_H
#define GVGEN_PAGE_H

#include "stages/build.h"

Buffer page_render(const Build *build);
/* Whether the text is such a page, and so may be replaced. */
bool page_is_ours(const char *text);

#endif
