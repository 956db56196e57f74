/* Text for people, on stdout, laid out for 80 columns. Control characters never get through. */
#ifndef GVGEN_SCREEN_H
#define GVGEN_SCREEN_H

#include "base/report.h"
#include "base/text.h"

enum { SCREEN_WIDTH = 80 };

/* Wraps at spaces. `lead` starts the first line, and the rest are indented to match. */
void screen_paragraph(const char *lead, const char *text);
/* The same, on a line that has `printed` columns already. */
void screen_continue(size_t printed, const char *lead, const char *text);
/* What that would print, less the last newline. */
const char *screen_wrapped(size_t printed, const char *lead, const char *text);
/* One line in a style, cut to the screen's width. */
void screen_line(Style style, const char *text);
/* A line of code after a bar, wrapped once and then cut. */
void screen_code(const char *text);
/* Each line of a tool's message after a bar, whole; at most `most` lines. */
void screen_quote(int indent, const char *text, size_t most);
/* A command after "$ ", broken with backslashes so that it can be pasted. */
void screen_command(int indent, Strings words);
/* Rewrites one line on stderr, if that is a terminal and the work has taken a while. With `done`
 * equal to `total` it clears the line. */
void screen_progress(const char *doing, size_t done, size_t total);
/* Such as "512 B", "1.2 kB" and "34 MB". */
const char *screen_size(size_t bytes);
const char *screen_time(double seconds);

#endif
