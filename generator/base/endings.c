#include "base/endings.h"

#include <string.h>

#include "base/text.h"

bool is_binary(Buffer bytes)
{
    return strlen(buffer_string(&bytes)) != bytes.size;
}

Buffer endings_plain(Buffer bytes)
{
    const char *text = buffer_string(&bytes);
    if (is_binary(bytes) || (skip_bom(text) == text && !strstr(text, "\r\n")))
        return bytes;
    return buffer_of(replace_all(skip_bom(text), "\r\n", "\n"));
}

Buffer endings_like(Buffer bytes, Buffer model)
{
    if (is_binary(bytes) || is_binary(model) || !model.size)
        return bytes;
    const char *start = buffer_string(&model);
    size_t lines = 0, with_return = 0;
    for (const char *c = start; (c = strchr(c, '\n')); c++, lines++)
        with_return += c > start && c[-1] == '\r';
    Buffer plain = endings_plain(bytes), out = {0};
    buffer_add(&out, start, (size_t)(skip_bom(start) - start));
    buffer_text(&out, 2 * with_return > lines ? replace_all(buffer_string(&plain), "\n", "\r\n")
                                              : buffer_string(&plain));
    return out;
}

bool same_text(Buffer a, Buffer b)
{
    a = endings_plain(a);
    b = endings_plain(b);
    return buffer_equal(&a, &b);
}
