/* Changes an existing folder so that no file is ever half written, and the whole can be undone.
 *
 * Every new text, and a copy of every old one, first goes into .gvgen/pending/. Then a journal that
 * lists the changes appears there, and only then are files renamed into place. Removing the
 * journal commits. A run that finds one left behind undoes it. */
#ifndef GVGEN_JOURNAL_H
#define GVGEN_JOURNAL_H

#include "project/plan.h"

void journal_write(const Plan *plan);
void journal_play(const Plan *plan);
void journal_commit(const Plan *plan);
bool journal_is_pending(const char *root);
/* Puts back each file that is still as the run left it. Returns false if it could not. */
bool journal_undo(const char *root);

#endif
