#include "base/screen.h"

#include <string.h>
#include <unistd.h>

#include "base/process.h"

void screen_paragraph(const char *lead, const char *text)
{
    screen_continue(0, lead, text);
}

void screen_continue(size_t printed, const char *lead, const char *text)
{
    size_t indent = printed + strlen(lead), column = indent;
    Strings words = split(printable(text), WHITESPACE);
    fputs(lead, stdout);
    EACH (String, word, words) {
        if (column > indent && column + 1 + strlen(*word) > SCREEN_WIDTH) {
            printf("\n%*s", (int)indent, "");
            column = indent;
        }
        column += (size_t)printf("%s%s", column > indent ? " " : "", *word);
    }
    putchar('\n');
}

void screen_line(Style style, const char *text)
{
    puts(styled(stdout, style, shorten(replace_all(printable(text), "\t", " "), SCREEN_WIDTH)));
}

void screen_code(const char *text)
{
    const char *line = format("    | %s", printable(text)), *gap = NULL;
    for (size_t i = SCREEN_WIDTH / 2; strlen(line) > SCREEN_WIDTH && i <= SCREEN_WIDTH; i++)
        gap = line[i] == ' ' ? line + i : gap;
    screen_line(DIM, gap ? substring(line, (size_t)(gap - line)) : line);
    if (gap)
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
    EACH (String, each, words) {
        const char *word = printable(shell_word(*each));
        if (equal(word, "-o") && each + 1 < words.items + words.count)
            word = format("-o %s", printable(shell_word(*++each)));
        size_t room = each + 1 == words.items + words.count ? SCREEN_WIDTH : SCREEN_WIDTH - 2;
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

const char *screen_size(size_t bytes)
{
    if (bytes < 1000)
        return format("%zu B", bytes);
    bool large = bytes >= 999500;
    double amount = (double)bytes / (large ? 1e6 : 1e3);
    return format("%.*f %s", amount < 10, amount, large ? "MB" : "kB");
}

const char *screen_time(double seconds)
{
    return seconds < 1 ? format("%.0f ms", seconds * 1000) : format("%.1f s", seconds);
}
