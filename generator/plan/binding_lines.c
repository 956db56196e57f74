/* A line is known whatever its blanks, its kind of quotes and the comment after it, since
 * formatters change those. One that was changed further is never touched. */
#include "plan/binding_lines.h"

#include <string.h>

#include "base/disk.h"
#include "base/endings.h"
#include "base/path.h"
#include "model/catalog.h"
#include "model/project_path.h"

typedef struct {
    const char *file, *text;
    const char *like, *after; /* glob patterns */
    const char *mark;
} Line;

typedef LIST(Line) Lines;

/* NULL if there is no place for the line, or if it cannot be taken out. */
typedef const char *Edit(const Line *line, const char *text);

static Lines lines_of(const Renderer *renderer)
{
    Lines lines = {0};
    Ini ini = layer_ini("binding");
    Strings sections = ini_sections(ini);
    EACH (String, section, sections) {
        if (!starts_with(*section, "line "))
            continue;
        Line line = {render_text(renderer, ini_get(ini, *section, "file", "")),
                     render_text(renderer, ini_get(ini, *section, "text", "")),
                     ini_get(ini, *section, "like", ""), ini_get(ini, *section, "after", NULL),
                     render_text(renderer, ini_get(ini, *section, "mark", ""))};
        PUSH(&lines, line);
    }
    return lines;
}

static const char *plain(const char *line)
{
    char *text = trim(line);
    Strings comment_starts = STRINGS(" #", "//", "/*");
    EACH (String, start, comment_starts) {
        char *comment = strstr(text, *start);
        if (comment)
            *comment = '\0';
    }
    return replace_all(join(split(text, WHITESPACE), " "), "'", "\"");
}

static bool is_same(const char *a, const char *b)
{
    return equal(replace_all(plain(a), " ", ""), replace_all(plain(b), " ", ""));
}

/* The number of lines that go above the new one; 0 if it has no place. */
static size_t place_for(const Line *line, Strings lines)
{
    size_t place = 0;
    for (size_t i = 0; i < lines.count; i++) {
        const char *other = plain(lines.items[i]);
        bool is_sibling = path_matches(other, STRINGS(line->like));
        if (is_sibling && i > 0 && strcmp(other, plain(line->text)) > 0)
            return i;
        if (is_sibling || (line->after && path_matches(other, STRINGS(line->after))))
            place = i + 1;
    }
    return place;
}

static const char *with_line(const Line *line, const char *text)
{
    Strings lines = split_lines(text);
    EACH (String, other, lines)
        if (is_same(*other, line->text))
            return text;
    size_t place = place_for(line, lines);
    if (!place)
        return NULL;
    Buffer out = {0};
    for (size_t i = 0; i < lines.count; i++) {
        buffer_printf(&out, "%s\n", lines.items[i]);
        if (i + 1 == place)
            buffer_printf(&out, "%s\n", line->text);
    }
    return buffer_string(&out);
}

static const char *without_line(const Line *line, const char *text)
{
    Strings lines = split_lines(text);
    Buffer out = {0};
    bool was_there = false;
    EACH (String, other, lines) {
        if (is_same(*other, line->text))
            was_there = true;
        else
            buffer_printf(&out, "%s\n", *other);
    }
    if (was_there)
        return buffer_string(&out);
    EACH (String, other, lines)
        if (*line->mark && strstr(plain(*other), line->mark))
            return NULL;
    return text;
}

static bool is_told(const Update *update, const char *path)
{
    EACH (Event, event, update->events)
        if (equal(event->path, path))
            return true;
    return false;
}

/* Returns whether the file is then as it should be. */
static bool edit_file(Update *update, const Line *line, Edit *edit)
{
    const char *root = update->plan.root, *path = path_join(root, line->file);
    Change *planned = plan_find(&update->plan, line->file);
    Buffer bytes = {0};
    if (planned)
        bytes = planned->bytes;
    else if (disk_kind(path) == KIND_FILE && !project_path_link_in(root, line->file))
        disk_read(path, LARGEST_FILE, &bytes);
    else
        return disk_kind(path) == KIND_MISSING && edit(line, "") != NULL;
    Buffer before = endings_plain(bytes);
    const char *text = edit(line, buffer_string(&before));
    if (!text || is_binary(bytes))
        return false;
    if (equal(text, buffer_string(&before)))
        return true;
    if (planned)
        planned->bytes = endings_like(buffer_of(text), bytes);
    else
        plan_edit(&update->plan, line->file, bytes, text);
    if (!is_told(update, line->file))
        update_tell(update, "updated", line->file, "");
    return true;
}

static void edit_files(Update *update, const Renderer *renderer, Edit *edit, const char *request)
{
    Lines lines = lines_of(renderer);
    EACH (Line, line, lines)
        if (!edit_file(update, line, edit))
            PUSH(&update->events, (Event){"left", line->file,
                                          format("%s: %s", request, trim(line->text)), NULL, true});
}

void binding_lines_add(Update *update, const Renderer *renderer)
{
    edit_files(update, renderer, with_line, "gvgen found no place for this line. Add it yourself");
}

void binding_lines_remove(Update *update, const Renderer *renderer)
{
    edit_files(update, renderer, without_line, "take out what you have in place of this line");
}

const char *binding_lines_added(const Renderer *renderer, const char *path, const char *text)
{
    Lines lines = lines_of(renderer);
    EACH (Line, line, lines)
        if (equal(line->file, path))
            text = text_or(with_line(line, text), text);
    return text;
}
