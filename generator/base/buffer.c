#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

#include "base/arena.h"

static void reserve(Buffer *buffer, size_t more)
{
    if (more < buffer->capacity - buffer->size)
        return;
    /* allocate() refuses anything over half of SIZE_MAX, so this sum cannot wrap. */
    size_t capacity = buffer->size + (more > buffer->size ? more : buffer->size) + 32;
    char *bytes = allocate(capacity, 1);
    if (buffer->size)
        memcpy(bytes, buffer->bytes, buffer->size);
    buffer->bytes = bytes;
    buffer->capacity = capacity;
}

void buffer_add(Buffer *buffer, const void *bytes, size_t size)
{
    reserve(buffer, size);
    if (size)
        memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += size;
    buffer->bytes[buffer->size] = '\0';
}

void buffer_char(Buffer *buffer, char c)
{
    buffer_add(buffer, &c, 1);
}

void buffer_text(Buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length < 0)
        return;
    reserve(buffer, (size_t)length);
    vsnprintf(buffer->bytes + buffer->size, (size_t)length + 1, format, arguments);
    buffer->size += (size_t)length;
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_string(const Buffer *buffer)
{
    return buffer->bytes ? buffer->bytes : "";
}

Buffer buffer_of(const char *text)
{
    Buffer buffer = {0};
    buffer_text(&buffer, text);
    return buffer;
}

bool buffer_equal(const Buffer *a, const Buffer *b)
{
    return a->size == b->size && memcmp(buffer_string(a), buffer_string(b), a->size) == 0;
}
