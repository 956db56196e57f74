/* gvgen new's questions, for someone at a terminal who has named no folder. */
#ifndef GVGEN_ASK_H
#define GVGEN_ASK_H

#include "commands/options.h"

bool ask_is_possible(void);
/* Asks for the folder, and for each main choice that has no option. Prints the command that would
 * do the same, and returns its arguments. */
Arguments ask_for_project(const Arguments *given);

#endif
