/* Writing a source list, and changing one while keeping all that its owner wrote. */
#ifndef GVGEN_LIST_EDIT_H
#define GVGEN_LIST_EDIT_H

#include "model/source_list.h"
#include "plan/render.h"

/* The list's text with a line for each source that it lacks, in order. */
const char *source_list_add(const SourceList *list, const Renderer *renderer, Sources sources);
/* The text without the path, however often it is there. */
const char *source_list_remove(const SourceList *list, const char *path);
/* A whole new list. */
const char *source_list_render(const Renderer *renderer, Sources sources);

#endif
