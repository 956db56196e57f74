#include "base/screen.h"

#include <string.h>
#include <unistd.h>

#include "base/process.h"

void screen_paragraph(const char *lead, const char *text)
{
    screen_continue(0, lead, text);
}

const char *screen_wrapped(size_t printed, const char *lead, const char *text)
{
    size_t indent = printed + strlen(lead);
    size_t column = indent;
    Strings words = split(printable(text), WHITESPACE);
    Buffer lines = buffer_of(lead);
    EACH (String, word, words) {
        if (column > indent && column + 1 + strlen(*word) > SCREEN_WIDTH) {
            buffer_printf(&lines, "\n%*s", (int)indent, "");
            column = indent;
        }
        if (column > indent) {
            buffer_char(&lines, ' ');
            column++;
        }
        buffer_text(&lines, *word);
        column += strlen(*word);
    }
    return buffer_string(&lines);
}

void screen_continue(size_t printed, const char *lead, const char *text)
{
    puts(screen_wrapped(printed, lead, text));
}

void screen_line(Style style, const char *text)
{
    puts(styled(stdout, style, shorten(replace_all(printable(text), "\t", " "), SCREEN_WIDTH)));
}

/* The last space in the right half of the screen; NULL if the line fits, or has none there. */
static const char *place_to_wrap(const char *line)
{
    if (strlen(line) <= SCREEN_WIDTH)
        return NULL;
    for (size_t i = SCREEN_WIDTH; i >= SCREEN_WIDTH / 2; i--)
        if (line[i] == ' ')
            return line + i;
    return NULL;
}

void screen_code(const char *text)
{
    const char *line = format("    | %s", printable(text));
    const char *gap = place_to_wrap(line);
    if (!gap) {
        screen_line(DIM, line);
        return;
    }
    screen_line(DIM, substring(line, (size_t)(gap - line)));
    screen_line(DIM, format("    |         %s", gap));
}

void screen_quote(int indent, const char *text, size_t most)
{
    Strings lines = split_lines(text);
    for (size_t i = 0; i < lines.count && i < most; i++)
        printf("%*s| %s\n", indent, "", shorten(printable(lines.items[i]), 400));
    if (lines.count > most)
        printf("%*s| (and %zu more lines)\n", indent, "", lines.count - most);
}

void screen_command(int indent, Strings words)
{
    Buffer text = {0};
    size_t column = (size_t)indent + 1;
    for (size_t i = 0; i < words.count; i++) {
        const char *word = printable(shell_word(words.items[i]));
        if (equal(word, "-o") && i + 1 < words.count) {
            i++;
            word = format("-o %s", printable(shell_word(words.items[i])));
        }
        size_t room = SCREEN_WIDTH;
        if (i + 1 < words.count)
            room -= strlen(" \\");
        if (text.size && column + 1 + strlen(word) > room) {
            buffer_printf(&text, " \\\n%*s", indent + 3, "");
            column = (size_t)indent + 3;
        }
        buffer_printf(&text, " %s", word);
        column += 1 + strlen(word);
    }
    printf("%*s$%s\n", indent, "", styled(stdout, CYAN, buffer_string(&text)));
}

void screen_progress(const char *doing, size_t done, size_t total)
{
    static double next;
    static int width;
    if (next == 0)
        next = clock_now() + 0.5;
    if (done == total && width) {
        fprintf(stderr, "\r%*s\r", width, "");
        width = 0;
    } else if (done < total && clock_now() >= next && isatty(STDERR_FILENO)) {
        width = fprintf(stderr, "\r%s %zu of %zu", doing, done + 1, total);
        next = clock_now() + 0.1;
    }
}

static const char *size_in(double amount, const char *unit)
{
    int decimals = amount < 10;
    return format("%.*f %s", decimals, amount, unit);
}

const char *screen_size(size_t bytes)
{
    if (bytes < 1000)
        return format("%zu B", bytes);
    if (bytes < 999500)
        return size_in((double)bytes / 1e3, "kB");
    return size_in((double)bytes / 1e6, "MB");
}

const char *screen_time(double seconds)
{
    if (seconds < 1)
        return format("%.0f ms", seconds * 1000);
    return format("%.1f s", seconds);
}
