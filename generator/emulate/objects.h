/* Compiling a program's files for the emulator. */
#ifndef GVGEN_OBJECTS_H
#define GVGEN_OBJECTS_H

#include "emulate/findings.h"
#include "emulate/job.h"
#include "emulate/tools.h"

typedef struct {
    Source source;
    const char *base; /* the path of what is made from it, less the suffix */
    Strings stand_ins; /* the toolkit's headers that it got as empty files */
    Strings host_headers; /* the system's that only the host's pass includes */
    const char *text, *host_text; /* preprocessed; a CUDA file has the second only if it differs */
    Strings own_files; /* the source and the user's headers, as absolute paths */
    const char *path, *key; /* of the object file */
    const char *errors; /* the compiler's; NULL if it had none */
    Findings unsupported;
} Object;

typedef LIST(Object) Objects;

/* One for each of the job's sources. A file that fails does not stop the others. */
Objects objects_make(const Tools *tools, const Job *job);
bool object_is_made(const Object *object);
const Object *objects_find(Objects objects, const char *source);

#endif
