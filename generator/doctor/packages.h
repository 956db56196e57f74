/* The check of a project's pkg-config packages. */
#ifndef GVGEN_PACKAGES_H
#define GVGEN_PACKAGES_H

#include "doctor/checklist.h"

void check_packages(Checklist *checklist);

#endif
