/* Small changes to the C text that a kernel's templates give, where a user's names decide. */
#ifndef GVGEN_CODE_TEXT_H
#define GVGEN_CODE_TEXT_H

#include "base/text.h"

/* The end of the comment, string or #include line that starts at `at`; or `at` if none does. */
const char *code_skip_text(const char *at);
/* Breaks each line of over 100 columns after a comma, where it has one. */
const char *code_wrapped(const char *code);

#endif
