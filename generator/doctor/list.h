/* The check of a project's source list. */
#ifndef GVGEN_DOCTOR_LIST_H
#define GVGEN_DOCTOR_LIST_H

#include "doctor/checklist.h"

void check_source_list(Checklist *checklist);

#endif
