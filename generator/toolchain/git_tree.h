/* Reading the files of one commit of a repository. Nothing is checked out, so nothing runs. */
#ifndef GVGEN_GIT_TREE_H
#define GVGEN_GIT_TREE_H

#include "base/text.h"

typedef struct {
    const char *path, *object;
    size_t size;
    bool executable, is_link; /* a submodule counts as a link */
    Buffer bytes;
} GitFile;

typedef struct {
    const char *repository, *commit;
    LIST(GitFile) files;
} GitTree;

/* Lists the files at a branch, tag or commit; "" for the default branch. */
GitTree git_tree_fetch(const char *url, const char *ref);
bool git_tree_answers(const char *url);
/* Fills in each file's bytes. */
void git_tree_read(GitTree *tree);

#endif
