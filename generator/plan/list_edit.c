#include "plan/list_edit.h"

#include <stdlib.h>
#include <string.h>

#include "base/map.h"

/* After the last line that sorts before it, so that a comment stays with the line below it. */
static const char *insertion_point(const SourceList *list, const Source *source)
{
    const char *point = NULL;
    EACH (ListEntry, entry, list->entries) {
        if (entry->source.role != source->role || entry->conditional)
            continue;
        if (strcmp(entry->source.path, source->path) < 0)
            point = entry->end;
        else if (!point)
            point = entry->start;
    }
    bool would_be_erased =
        point && list->settled[source->role] && point < list->settled[source->role];
    return point && !would_be_erased ? point : list->text + strlen(list->text);
}

static const char *line_for(const Renderer *renderer, const Source *source)
{
    static const char *const partials[ROLE_COUNT] = {"list-source", "list-program", "list-test",
                                                     "list-include"};
    Source alone = *source;
    sources_describe((Sources){&alone, 1}, renderer->variables);
    const char *list = role_variable(source->role);
    return render_text(renderer,
                       format("{{#%s}}{{>%s}}{{/%s}}", list, partials[source->role], list));
}

typedef struct {
    const char *point;
    Source source;
} Insertion;

static int compare_insertions(const void *a, const void *b)
{
    const Insertion *first = a, *second = b;
    if (first->point != second->point)
        return first->point < second->point ? -1 : 1;
    return strcmp(first->source.path, second->source.path);
}

const char *source_list_add(const SourceList *list, const Renderer *renderer, Sources sources)
{
    Map listed = {0};
    EACH (ListEntry, entry, list->entries)
        map_add(&listed, entry->source.path);
    LIST(Insertion) insertions = {0};
    EACH (Source, source, sources)
        if (map_add(&listed, source->path))
            PUSH(&insertions, (Insertion){insertion_point(list, source), *source});
    if (insertions.count)
        qsort(insertions.items, insertions.count, sizeof(Insertion), compare_insertions);

    const char *done = list->text;
    Buffer out = {0};
    EACH (Insertion, each, insertions) {
        buffer_add(&out, done, (size_t)(each->point - done));
        if (each->point > done && each->point[-1] != '\n')
            buffer_char(&out, '\n');
        buffer_text(&out, line_for(renderer, &each->source));
        done = each->point;
    }
    buffer_text(&out, done);
    return buffer_string(&out);
}

static bool shares_statement(const SourceList *list, const ListEntry *entry)
{
    EACH (ListEntry, other, list->entries)
        if (other->start == entry->start && !equal(other->source.path, entry->source.path))
            return true;
    return false;
}

const char *source_list_remove(const SourceList *list, const char *path)
{
    Buffer out = {0};
    const char *done = list->text;
    EACH (ListEntry, entry, list->entries) {
        if (!equal(entry->source.path, path))
            continue;
        const char *start = entry->start, *end = entry->end;
        const char *word = strstr(entry->at, path);
        if (word && shares_statement(list, entry)) {
            start = word;
            end = word + strlen(path);
        }
        if (start < done)
            continue;
        buffer_add(&out, done, (size_t)(start - done));
        done = end;
    }
    buffer_text(&out, done);
    return buffer_string(&out);
}

const char *source_list_render(const Renderer *renderer, Sources sources)
{
    sources_describe(sources, renderer->variables);
    return render_partial(renderer, "source-list");
}
