/* Writing a source list, and changing one while keeping all that its owner wrote. */
#ifndef GVGEN_LIST_EDIT_H
#define GVGEN_LIST_EDIT_H

#include "model/source_list.h"
#include "plan/renderer.h"

/* The list with lines for what `more` has and it lacks, each in its place. It is respelt too,
 * since a new file can make an old one need a stub. */
SourceList list_with(const SourceList *list, const Renderer *renderer, const Targets *more);
/* The list without those files, however often they are there, and without each program or test
 * whose main is in one of them. */
SourceList list_without(const SourceList *list, const Project *project, Strings paths);
/* The list without the lines of that one program or test. Others that share its files keep them. */
SourceList list_without_executable(const SourceList *list, const Project *project,
                                   const Target *target);
/* The list with each line that is in another build's spelling rewritten in this one's. */
SourceList list_respelt(const SourceList *list, const Renderer *renderer);
/* A whole new list, for those targets. */
const char *list_render(const Renderer *renderer, const Targets *targets);

#endif
