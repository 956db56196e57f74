#include "base/report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

static void (*pending_undo)(void);

void on_failure(void (*undo)(void))
{
    pending_undo = undo;
}

static bool wants_colour(FILE *stream)
{
    if (*text_or(getenv("NO_COLOR"), ""))
        return false;
    if (equal(text_or(getenv("TERM"), ""), "dumb"))
        return false;
    return isatty(fileno(stream));
}

const char *styled(FILE *stream, Style style, const char *text)
{
    if (!wants_colour(stream))
        return text;
    return format("\033[%dm%s\033[0m", (int)style, text);
}

/* Shows at most a screen's width around the caret, so a huge line does no harm. */
static void show_line(Place place)
{
    enum { REACH = 70 };
    const char *start = place.at;
    while (start > place.text && start[-1] != '\n' && place.at - start < REACH)
        start--;
    size_t rest = strcspn(place.at, "\n");
    const char *before = printable(substring(start, (size_t)(place.at - start)));
    const char *after = printable(substring(place.at, rest < REACH ? rest : REACH));
    fprintf(stderr, "  | %s%s\n  | ", before, after);
    for (const char *c = before; *c; c += utf8_length(c))
        fputc(*c == '\t' ? '\t' : ' ', stderr);
    fprintf(stderr, "%s\n", styled(stderr, RED, "^"));
}

const char *place_name(Place place)
{
    size_t line = 1;
    for (const char *c = place.text; c < place.at; c++)
        line += *c == '\n';
    return format("%s:%zu", place.file, line);
}

_Noreturn static void end(int status, Place place, const char *next_step, const char *cause)
{
    fflush(stdout);
    if (place.file)
        cause = format("%s: %s", place_name(place), cause);
    fprintf(stderr, "gvgen: %s %s\n", styled(stderr, RED, "error:"), printable(cause));
    if (place.text)
        show_line(place);
    fprintf(stderr, "  %s\n", printable(next_step));
    fail_silently(status);
}

void fail_silently(int status)
{
    void (*undo)(void) = pending_undo;
    pending_undo = NULL;
    if (undo)
        undo();
    exit(status);
}

#define FORMAT_INTO(buffer, format)                                                                \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        buffer_vprintf(buffer, format, arguments);                                                 \
        va_end(arguments);                                                                         \
    } while (0)

void fail(const char *next_step, const char *format, ...)
{
    Buffer cause = {0};
    FORMAT_INTO(&cause, format);
    end(EXIT_FAILURE, COMMAND_LINE, next_step, buffer_string(&cause));
}

void fail_at(Place place, const char *next_step, const char *format, ...)
{
    Buffer cause = {0};
    FORMAT_INTO(&cause, format);
    end(place.file ? EXIT_FAILURE : EXIT_USAGE, place, next_step, buffer_string(&cause));
}

static const char *advice_for(int error)
{
    switch (error) {
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
        return "Free some disk space, then run the command again.";
    case EACCES:
    case EPERM:
    case EROFS:
        return "Check the permissions there, or choose a place that you can use.";
    case ENOENT:
    case ENOTDIR:
    case EISDIR:
    case ELOOP:
    case ENAMETOOLONG:
        return "Check the path.";
    case EEXIST:
        return "Move that file away, then run the command again.";
    default:
        return "Put that right, then run the command again.";
    }
}

void fail_errno(const char *verb, const char *path)
{
    int error = errno;
    fail(advice_for(error), "cannot %s '%s': %s", verb, path, strerror(error));
}

void note(const char *format, ...)
{
    Buffer text = {0};
    FORMAT_INTO(&text, format);
    fflush(stdout);
    fprintf(stderr, "gvgen: %s %s\n", styled(stderr, YELLOW, "note:"),
            printable(buffer_string(&text)));
}

void flush_stdout(void)
{
    if (fflush(stdout) != 0 || ferror(stdout))
        fail("Send the output somewhere that can take it.", "cannot write to standard output");
}
