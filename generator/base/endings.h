/* Line endings and byte order marks, which editors and git change without meaning anything.
 * Text loses them where it is read and gets them back where it is written, so the code in between
 * sees only LF. */
#ifndef GVGEN_ENDINGS_H
#define GVGEN_ENDINGS_H

#include "base/buffer.h"

typedef struct {
    bool has_bom;
    const char *line_end; /* that of most lines: LF, CRLF or CR */
} Endings;

bool is_binary(Buffer bytes);
const char *skip_bom(const char *text);
Endings endings_of(Buffer bytes);
/* With LF and no BOM. Binary data stays as it is. */
Buffer endings_plain(Buffer bytes);
/* Plain text, with the BOM and line endings of `model`. A line of the model keeps its own. */
Buffer endings_like(Buffer plain, Buffer model);
bool same_text(Buffer a, Buffer b);

#endif
