/* Bytes that grow. Zero is the empty buffer. */
#ifndef GVGEN_BUFFER_H
#define GVGEN_BUFFER_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define PRINTF(format_index, first) __attribute__((format(printf, format_index, first)))

typedef struct {
    char *bytes;
    size_t size, capacity;
} Buffer;

void buffer_add(Buffer *buffer, const void *bytes, size_t size);
void buffer_char(Buffer *buffer, char c);
void buffer_text(Buffer *buffer, const char *text);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF(2, 3);
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) PRINTF(2, 0);

/* The bytes, followed by a NUL. Never NULL. */
const char *buffer_string(const Buffer *buffer);
Buffer buffer_of(const char *text);
bool buffer_equal(const Buffer *a, const Buffer *b);

#endif
