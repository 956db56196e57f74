#ifndef GVGEN_JSON_H
#define GVGEN_JSON_H

#include "template/value.h"

/* Valid JSON on one line, whatever bytes the text holds. */
const char *json_of(const Value *value);

#endif
