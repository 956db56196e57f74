/* Plans what a project stores: gvgen.ini and .gvgen/. model/store.h reads them. */
#ifndef GVGEN_RECORDS_H
#define GVGEN_RECORDS_H

#include "model/project.h"
#include "plan/plan.h"
#include "plan/render.h"

/* Plans each output as a new file, and a copy in .gvgen/ of those that are kept current. */
void records_create_all(Plan *plan, Outputs outputs);
/* Plans the record of what gvgen add writes: the layers that it came from, the signature that a
 * kernel was given (or NULL), and a checksum of each file. */
void records_add(Plan *plan, const char *name, Strings layers, const char *args, Outputs outputs);
/* Plans a new signature in a kernel's record, if it has one. */
void records_set_args(Plan *plan, const char *kernel, const char *args);
/* Plans the edits to gvgen.ini. The version and commit move on only if the work is `finished`. */
void records_save(Plan *plan, const Project *stored, const Project *wanted, bool finished);
/* The same for gvgen.ini alone, where its copy is written afresh. */
void records_save_choices(Plan *plan, const Project *stored, const Project *wanted);

#endif
