/* A line is known whatever its blanks, its kind of quotes and the comment after it, since
 * formatters change those. Only the list itself is edited: the same words in a function, another
 * list or an #ifdef are the user's, and are named if they must change. */
#include "plan/binding_lines.h"

#include <string.h>

#include "base/endings.h"
#include "base/path.h"
#include "model/catalog.h"

typedef struct {
    const char *file, *text;
    const char *like, *after; /* glob patterns */
    const char *mark;
} Line;

typedef LIST(Line) Lines;

/* The lines of a file that are its list: from `start` up to `end`. */
typedef struct {
    size_t start, end;
} Run;

static Lines lines_of(const Renderer *renderer)
{
    Lines lines = {0};
    Ini ini = layer_ini("binding");
    Strings sections = ini_sections_starting(ini, "line ");
    EACH (String, section, sections) {
        Line line = {render_text(renderer, ini_get(ini, *section, "file", "")),
                     render_text(renderer, ini_get(ini, *section, "text", "")),
                     ini_get(ini, *section, "like", ""), ini_get(ini, *section, "after", NULL),
                     render_text(renderer, ini_get(ini, *section, "mark", ""))};
        PUSH(&lines, line);
    }
    return lines;
}

/* The end of the line, if it has none. */
static const char *comment_in(const char *line)
{
    const char *c = line;
    while (*c && !starts_with(c, " #") && !starts_with(c, "//") && !starts_with(c, "/*"))
        c++;
    return c;
}

static const char *plain(const char *line)
{
    const char *code = substring(line, (size_t)(comment_in(line) - line));
    return replace_all(join(split(code, WHITESPACE), " "), "'", "\"");
}

static const char *packed(const char *line)
{
    return replace_all(plain(line), " ", "");
}

static bool is_like(const char *text, const char *pattern)
{
    return path_matches(plain(text), STRINGS(pattern));
}

static bool is_member(const Line *line, const char *text)
{
    bool is_indented = is_one_of(*text, " \t");
    return is_like(text, line->like) && (line->after || !is_indented);
}

static bool is_filler(const char *text)
{
    return !*plain(text) || starts_with(trim(text), "# ");
}

static bool opens_run(const Line *line, const char *text)
{
    if (line->after)
        return is_like(text, line->after);
    return is_member(line, text);
}

/* Returns false if the file has no such list. */
static bool find_run(const Line *line, Strings lines, Run *run)
{
    size_t i = 0;
    while (i < lines.count && !opens_run(line, lines.items[i]))
        i++;
    if (i == lines.count)
        return false;
    if (line->after)
        i++;
    *run = (Run){i, i};
    for (; i < lines.count; i++) {
        if (is_member(line, lines.items[i]))
            run->end = i + 1;
        else if (!is_filler(lines.items[i]))
            break;
    }
    return true;
}

/* The text with `added` in place of the lines from `start` up to `end`. */
static const char *spliced(Strings lines, size_t start, size_t end, const char *added)
{
    Buffer out = {0};
    for (size_t i = 0; i < start; i++)
        buffer_printf(&out, "%s\n", lines.items[i]);
    buffer_text(&out, added);
    for (size_t i = end; i < lines.count; i++)
        buffer_printf(&out, "%s\n", lines.items[i]);
    return buffer_string(&out);
}

/* NULL if it has no place. It goes in order, and never between a line and its comment above. */
static const char *with_line(const Line *line, const char *text)
{
    Strings lines = split_lines(text);
    Run run;
    if (!find_run(line, lines, &run))
        return NULL;
    size_t place = run.start;
    for (size_t i = run.start; i < run.end; i++) {
        if (equal(packed(lines.items[i]), packed(line->text)))
            return text;
        if (is_member(line, lines.items[i]) && strcmp(plain(lines.items[i]), plain(line->text)) < 0)
            place = i + 1;
    }
    return spliced(lines, place, place, format("%s\n", line->text));
}

/* A comment that was on the line stays. */
static const char *without_line(const Line *line, const char *text)
{
    Strings lines = split_lines(text);
    Run run;
    if (!find_run(line, lines, &run))
        return text;
    for (size_t i = run.start; i < run.end; i++) {
        const char *old = lines.items[i];
        if (!equal(packed(old), packed(line->text)))
            continue;
        const char *comment = comment_in(old), *indent = substring(old, strspn(old, " \t"));
        return spliced(lines, i, i + 1, *comment ? format("%s%s\n", indent, trim(comment)) : "");
    }
    return text;
}

static void leave(Update *update, const Line *line, const char *detail)
{
    PUSH(&update->events, (Event){"left", line->file, detail, NULL, true});
}

/* As it is planned, or else as it is on the disk. Empty where gvgen may not edit it. */
static Buffer bytes_of(Update *update, const char *file)
{
    const Change *planned = plan_find(&update->plan, file);
    if (planned)
        return planned->bytes;
    Buffer bytes = update_read(update, file);
    return is_binary(bytes) ? (Buffer){0} : bytes;
}

static const char *text_of(Update *update, const char *file)
{
    Buffer text = endings_plain(bytes_of(update, file));
    return buffer_string(&text);
}

static void save(Update *update, const char *file, const char *text)
{
    if (equal(text, text_of(update, file)))
        return;
    Change *planned = plan_find(&update->plan, file);
    if (planned) {
        planned->bytes = endings_like(buffer_of(text), planned->bytes);
        return;
    }
    plan_edit(&update->plan, file, bytes_of(update, file), text);
    update_tell(update, "updated", file, "");
}

void binding_lines_add(Update *update, const Renderer *renderer)
{
    Lines lines = lines_of(renderer);
    EACH (Line, line, lines) {
        const char *text = with_line(line, text_of(update, line->file));
        if (text)
            save(update, line->file, text);
        else
            leave(update, line,
                  format("gvgen found no place for this line. Add it yourself: %s",
                         trim(line->text)));
    }
}

void binding_lines_remove(Update *update, const Renderer *renderer)
{
    Lines lines = lines_of(renderer);
    EACH (Line, line, lines) {
        const char *text = without_line(line, text_of(update, line->file));
        save(update, line->file, text);
        Strings rest = split_lines(text);
        EACH (String, other, rest)
            if (*line->mark && !is_filler(*other) && strstr(packed(*other), line->mark))
                leave(update, line, format("this line is yours to change: %s", trim(*other)));
    }
}

const char *binding_lines_added(const Renderer *renderer, const char *path, const char *text)
{
    Lines lines = lines_of(renderer);
    EACH (Line, line, lines)
        if (equal(line->file, path))
            text = text_or(with_line(line, text), text);
    return text;
}
