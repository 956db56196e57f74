/* Finds the lines that still name something once it has been removed. */
#ifndef GVGEN_USES_H
#define GVGEN_USES_H

#include "plan/tree.h"

typedef struct {
    const char *path;
    size_t line;
    const char *text; /* of that line */
    bool breaks_build; /* it is in compiled code or a build file, and not in a comment */
} Use;

typedef LIST(Use) Uses;

typedef struct {
    Strings paths; /* they are still on the disk, if they ever were */
    Strings executables; /* the names of programs and tests */
    Strings python_names; /* such as myproj.axpy */
    Map unbuilt; /* the sources that no build takes */
    Map new_texts; /* by path, for the files that change as these go */
    /* By path, the text that gvgen wrote. Its examples, such as src/tool.c, are no use of a file
     * that has the same name by chance. */
    Map generated_texts;
    bool is_built_in; /* the files came with the project, so that such text does mean them */
} Gone;

/* By file, and then by line. */
Uses uses_find(const Tree *tree, const Gone *gone);

#endif
