/* Line endings and byte order marks, which editors and git change without meaning anything. */
#ifndef GVGEN_ENDINGS_H
#define GVGEN_ENDINGS_H

#include "base/buffer.h"

bool is_binary(Buffer bytes);
/* With LF and no BOM. Binary data stays as it is. */
Buffer endings_plain(Buffer bytes);
/* The text with the line endings and BOM of `model`. */
Buffer endings_like(Buffer bytes, Buffer model);
bool same_text(Buffer a, Buffer b);

#endif
