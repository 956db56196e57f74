/* The languages that files are in. */
#ifndef GVGEN_LANGUAGE_H
#define GVGEN_LANGUAGE_H

#include "base/text.h"

typedef enum { LANGUAGE_NONE, LANGUAGE_C, LANGUAGE_CXX, LANGUAGE_CUDA, LANGUAGE_COUNT } Language;

/* By the file's suffix. Headers have none. */
Language language_of(const char *path);
bool is_header(const char *path);
/* "c", "c++" or "cuda". */
const char *language_name(Language language);
/* "c", "cpp" or "cu". */
const char *language_suffix(Language language);

#endif
