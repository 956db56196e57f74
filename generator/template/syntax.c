#include "template/syntax.h"

#include <string.h>

typedef struct {
    const char *file, *text, *at;
    const char *open, *close; /* the delimiters */
} Parser;

typedef struct {
    char sigil; /* such as # or /; & for a variable */
    const char *name;
    const char *start, *end; /* takes in the whole line when the tag stands alone */
    bool alone;
    Place place;
} Tag;

static bool at_line_start(const Parser *parser, const char *at)
{
    return at == parser->text || at[-1] == '\n';
}

/* A tag that prints nothing and has a line to itself takes the line with it. */
static void widen_if_alone(const Parser *parser, Tag *tag)
{
    const char *start = tag->start, *end = tag->end + strspn(tag->end, " \t");
    while (start > parser->at && is_one_of(start[-1], " \t"))
        start--;
    end += starts_with(end, "\r\n");
    if (tag->sigil == '&' || !at_line_start(parser, start) || (*end && *end != '\n'))
        return;
    tag->start = start;
    tag->end = end + (*end == '\n');
    tag->alone = true;
}

static Tag read_tag(const Parser *parser, const char *start)
{
    Tag tag = {.sigil = '&', .start = start, .place = {parser->file, parser->text, start}};
    const char *inside = start + strlen(parser->open), *close = parser->close;
    if (*inside == '{') {
        close = format("}%s", close);
        inside++;
    } else if (is_one_of(*inside, "#^$/>!&=")) {
        tag.sigil = *inside++;
    }
    if (tag.sigil == '=')
        close = format("=%s", close);
    const char *end = strstr(inside, close);
    if (!end)
        fail_at(tag.place,
                format("End it with %s. To write %s as text, first change the delimiters, as in "
                       "{{=<%% %%>=}}.",
                       close, parser->open),
                "this tag is never closed");
    tag.name = trim(substring(inside, (size_t)(end - inside)));
    tag.end = end + strlen(close);
    if (!*tag.name && tag.sigil != '!')
        fail_at(tag.place, "Put a name between the delimiters.", "this tag is empty");
    widen_if_alone(parser, &tag);
    return tag;
}

static void change_delimiters(Parser *parser, const Tag *tag)
{
    Strings pair = split(tag->name, WHITESPACE);
    if (pair.count != 2 || strchr(tag->name, '='))
        fail_at(tag->place, "Give two, with a space between them, as in {{=<% %>=}}.",
                "bad delimiters");
    parser->open = pair.items[0];
    parser->close = pair.items[1];
}

/* Adds the text up to `end`, and marks a line that starts there with a tag among other things. */
static void add_text(Parser *parser, Nodes *nodes, const char *end, bool tag_follows_inline)
{
    if (end > parser->at)
        PUSH(nodes, (Node){.type = NODE_TEXT,
                           .text = substring(parser->at, (size_t)(end - parser->at)),
                           .starts_line = at_line_start(parser, parser->at)});
    if (tag_follows_inline && at_line_start(parser, end))
        PUSH(nodes, (Node){.type = NODE_TEXT, .text = "", .starts_line = true});
    parser->at = end;
}

static void check_closing(const Tag *closing, const Tag *opening)
{
    if (!opening)
        fail_at(closing->place, "Remove this tag, or open the section above it.",
                "section '%s' is not open", closing->name);
    if (!equal(closing->name, opening->name))
        fail_at(closing->place, format("Close '%s' first.", opening->name),
                "this closes '%s', but the open section is '%s'", closing->name, opening->name);
}

static Nodes parse_until_closed(Parser *parser, const Tag *opening, int depth);

static NodeType section_type(char sigil)
{
    if (sigil == '$')
        return NODE_BLOCK;
    return sigil == '#' ? NODE_SECTION : NODE_INVERTED;
}

static Node node_for(Parser *parser, const Tag *tag, int depth)
{
    Node node = {.type = NODE_VARIABLE, .text = tag->name, .place = tag->place};
    if (tag->sigil == '>') {
        node.type = NODE_PARTIAL;
        if (tag->alone)
            node.indent = substring(tag->start, strspn(tag->start, " \t"));
    } else if (tag->sigil != '&') {
        if (depth >= MAX_NESTING)
            fail_at(tag->place, "Flatten the template.", "sections nest more than %d deep",
                    MAX_NESTING);
        node.type = section_type(tag->sigil);
        node.children = parse_until_closed(parser, tag, depth + 1);
    }
    return node;
}

static Nodes parse_until_closed(Parser *parser, const Tag *opening, int depth)
{
    Nodes nodes = {0};
    for (const char *start; (start = strstr(parser->at, parser->open));) {
        Tag tag = read_tag(parser, start);
        add_text(parser, &nodes, tag.start, !tag.alone);
        parser->at = tag.end;
        if (tag.sigil == '/') {
            check_closing(&tag, opening);
            return nodes;
        }
        if (tag.sigil == '=')
            change_delimiters(parser, &tag);
        else if (tag.sigil != '!')
            PUSH(&nodes, node_for(parser, &tag, depth));
    }
    if (opening)
        fail_at(opening->place, format("End it with {{/%s}}.", opening->name),
                "section '%s' is never closed", opening->name);
    add_text(parser, &nodes, parser->at + strlen(parser->at), false);
    return nodes;
}

Nodes syntax_parse(const char *file, const char *text)
{
    Parser parser = {file, text, text, "{{", "}}"};
    return parse_until_closed(&parser, NULL, 0);
}
