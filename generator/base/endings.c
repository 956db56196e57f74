/* A file's line ending is that of most of its lines. CRLF always becomes LF on the way in, but a
 * lone CR does only where most lines end that way. Nothing is remembered from the reading: on the
 * way out, the old bytes are the model. If they mix LF with CRLF, each line is looked up there by
 * its text, and the Nth line with some text gets the ending of the model's Nth. So a line that did
 * not change keeps its bytes, and a new one gets the usual ending. */
#include "base/endings.h"

#include <string.h>

#include "base/map.h"
#include "base/text.h"

#define BOM "\xEF\xBB\xBF"

/* The endings of a file's lines that have one text, in order. */
typedef struct {
    Strings ends;
    size_t used;
} Twins;

bool is_binary(Buffer bytes)
{
    return strlen(buffer_string(&bytes)) != bytes.size;
}

const char *skip_bom(const char *text)
{
    return starts_with(text, BOM) ? text + strlen(BOM) : text;
}

static size_t occurrences(const char *text, const char *part)
{
    size_t count = 0;
    for (const char *at = strchr(text, *part); at; at = strchr(at + 1, *part))
        count += starts_with(at, part);
    return count;
}

Endings endings_of(Buffer bytes)
{
    const char *text = buffer_string(&bytes);
    size_t crlf = occurrences(text, "\r\n");
    size_t lf = occurrences(text, "\n") - crlf;
    size_t cr = occurrences(text, "\r") - crlf;
    Endings endings = {starts_with(text, BOM), "\n"};
    if (cr > lf + crlf)
        endings.line_end = "\r";
    else if (crlf > lf)
        endings.line_end = "\r\n";
    return endings;
}

Buffer endings_plain(Buffer bytes)
{
    const char *text = buffer_string(&bytes);
    if (is_binary(bytes))
        return bytes;
    if (!starts_with(text, BOM) && !strchr(text, '\r'))
        return bytes;
    text = replace_all(skip_bom(text), "\r\n", "\n");
    if (equal(endings_of(bytes).line_end, "\r"))
        text = replace_all(text, "\r", "\n");
    return buffer_of(text);
}

/* Maps the text of each line to its Twins. Empty unless the file mixes LF with CRLF. */
static Map mixed_endings(const char *text)
{
    Map lines = {0};
    size_t crlf = occurrences(text, "\r\n");
    if (!crlf || crlf == occurrences(text, "\n"))
        return lines;
    for (const char *end = strchr(text, '\n'); end; end = strchr(text, '\n')) {
        bool has_return = end > text && end[-1] == '\r';
        const char *line = substring(text, (size_t)(end - text) - has_return);
        Twins *twins = map_make(&lines, line, sizeof *twins);
        PUSH(&twins->ends, has_return ? "\r\n" : "\n");
        text = end + 1;
    }
    return lines;
}

static const char *ending_for(const char *line, const Map *mixed, const char *usual)
{
    Twins *twins = map_get(mixed, line);
    if (!twins || twins->used == twins->ends.count)
        return usual;
    return twins->ends.items[twins->used++];
}

Buffer endings_like(Buffer plain, Buffer model)
{
    if (is_binary(plain) || is_binary(model))
        return plain;
    Endings endings = endings_of(model);
    Map mixed = mixed_endings(skip_bom(buffer_string(&model)));
    Buffer out = buffer_of(endings.has_bom ? BOM : "");
    const char *text = buffer_string(&plain);
    for (const char *end = strchr(text, '\n'); end; end = strchr(text, '\n')) {
        const char *line = substring(text, (size_t)(end - text));
        buffer_text(&out, line);
        buffer_text(&out, ending_for(line, &mixed, endings.line_end));
        text = end + 1;
    }
    buffer_text(&out, text);
    return out;
}

bool same_text(Buffer a, Buffer b)
{
    a = endings_plain(a);
    b = endings_plain(b);
    return buffer_equal(&a, &b);
}
