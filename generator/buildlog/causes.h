/* The known ways for a build to fail, each with its cause and fix: generator/data/causes.ini. */
#ifndef GVGEN_CAUSES_H
#define GVGEN_CAUSES_H

#include "base/ini.h"

typedef struct {
    const char *kind, *evidence, *cause, *fix;
    size_t line; /* of the evidence in a log; 0 if it is from none */
} Finding;

typedef LIST(Finding) Findings;

Ini causes_table(void);
const char *cause_of(const char *kind);
const char *fix_of(const char *kind);

#endif
