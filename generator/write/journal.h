/* Changes an existing folder so that no file is ever half written, and the whole can be undone.
 *
 * Change N's new text first goes into .gvgen/pending/N.new, and the file that it replaces gets a
 * second name there, N.old. Then a journal that lists the changes appears, and only then are files
 * renamed: N.new into place, and a deleted file to N.old. Removing the journal commits. A run that
 * finds one left behind undoes it, with undo.h. */
#ifndef GVGEN_JOURNAL_H
#define GVGEN_JOURNAL_H

#include "plan/plan.h"

void journal_write(const Plan *plan);
void journal_play(const Plan *plan);
void journal_commit(const Plan *plan);

typedef struct {
    Action action;
    const char *path; /* within the root */
    const char *fingerprint; /* of the new text */
    size_t new_folders; /* above it */
    const char *new_file, *old_file; /* absolute */
} JournalLine;

typedef LIST(JournalLine) Journal;

bool journal_is_pending(const char *root);
/* Empty if there is none. */
Journal journal_read(const char *root);
/* Whether the file at that absolute path holds the line's new text. */
bool journal_wrote(const JournalLine *line, const char *path);
/* Removes the journal and its files. Returns false if it could not. */
bool journal_discard(const char *root);

#endif
