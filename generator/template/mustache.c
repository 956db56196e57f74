#include "template/mustache.h"

#include <string.h>

#include "template/escape.h"

/* Partials that include one another can multiply work without end, so a run has a budget. */
enum { MAX_OUTPUT_MB = 64, MAX_STEPS = 8 * 1000 * 1000, BYTES_A_STEP = 8 };
static size_t output_so_far, steps_so_far;

typedef struct Scope {
    const Value *value;
    const struct Scope *outer;
} Scope;

typedef struct {
    Buffer *out;
    Partials partials;
    const Scope *scope;
    const Value *own; /* the variables of the partial being rendered; or NULL */
    const char *indent;
    int depth;
    Place place; /* of the tag that led here */
} Context;

void mustache_renew_budget(void)
{
    output_so_far = steps_so_far = 0;
}

static void spend(Place place, size_t steps)
{
    steps_so_far += steps;
    if (steps_so_far > MAX_STEPS)
        fail_at(place, "Look for partials or sections that repeat one another.",
                "the templates take more than %d steps", MAX_STEPS);
}

static void add_names(Strings *names, const Value *value)
{
    if (value->type == VALUE_RECORD)
        EACH (Member, member, value->members)
            PUSH(names, member->name);
}

_Noreturn static void fail_unknown(const Node *node, const char *part, Strings known)
{
    fail_at(node->place,
            format("%sDeclare it in template.ini or give it with --set. To write {{ as text, "
                   "first change the delimiters, as in {{=<%% %%>=}}.",
                   did_you_mean(part, known)),
            "unknown name '%s'", node->text);
}

static const Value *find_in_scopes(const Context *context, const Node *node, const char *name)
{
    const Scope *scope = context->scope;
    for (const Scope *each = scope; each; each = each->outer) {
        bool is_outermost = !each->outer;
        if (is_outermost && context->own && value_get(context->own, name))
            return value_get(context->own, name);
        if (value_get(each->value, name))
            return value_get(each->value, name);
    }
    Strings known = {0};
    for (const Scope *each = scope; each; each = each->outer)
        add_names(&known, each->value);
    fail_unknown(node, name, known);
}

static const Value *find_inside(const Value *value, const Node *node, const char *name)
{
    if (value->type == VALUE_TEXT || value->type == VALUE_FLAG) {
        const char *escaped = escape_for(name, value->text);
        if (!escaped)
            fail_at(
                node->place,
                format("After text, a dot takes one of: %s.", join(escape_destinations(), ", ")),
                "unknown name '%s'", node->text);
        return value_text(escaped);
    }
    if (value_get(value, name))
        return value_get(value, name);
    Strings known = {0};
    add_names(&known, value);
    fail_unknown(node, name, known);
}

static const Value *look_up(const Context *context, const Node *node)
{
    spend(node->place, strlen(node->text) / BYTES_A_STEP);
    if (!strchr(node->text, '.'))
        return find_in_scopes(context, node, node->text);
    Strings parts = split(node->text, ".");
    const Value *value = *node->text == '.' ? context->scope->value : NULL;
    EACH (String, part, parts) {
        value = value ? find_inside(value, node, *part) : find_in_scopes(context, node, *part);
        spend(node->place, 8 + (value->text ? strlen(value->text) / BYTES_A_STEP : 0));
    }
    return value;
}

static void emit(const Context *context, const char *text, size_t length)
{
    output_so_far += length;
    if (output_so_far > (size_t)MAX_OUTPUT_MB << 20)
        fail_at(context->place, "Look for partials that repeat one another.",
                "the templates make more than %d MB of text", MAX_OUTPUT_MB);
    buffer_add(context->out, text, length);
}

static void render_text(const Context *context, const Node *node)
{
    if (node->starts_line)
        emit(context, context->indent, strlen(context->indent));
    for (const char *line = node->text; *line;) {
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';
        emit(context, line, length);
        line += length;
        if (*line)
            emit(context, context->indent, strlen(context->indent));
    }
}

static void render_variable(const Context *context, const Node *node)
{
    const Value *value = look_up(context, node);
    if (!value->text)
        fail_at(node->place,
                format("Use it as a section: {{#%s}}...{{/%s}}.", node->text, node->text),
                "'%s' is not text", node->text);
    emit(context, value->text, strlen(value->text));
}

static void render_nodes(Context context, Nodes nodes);

static void render_within(Context context, const Node *section, const Value *value)
{
    Scope scope = {value, context.scope};
    context.scope = &scope;
    render_nodes(context, section->children);
}

static void render_section(Context context, const Node *node)
{
    const Value *value = look_up(&context, node);
    if (value_is_true(value) != (node->type == NODE_SECTION))
        return;
    if (node->type == NODE_INVERTED)
        render_nodes(context, node->children);
    else if (value->type != VALUE_LIST)
        render_within(context, node, value);
    else
        EACH (Member, item, value->members)
            render_within(context, node, item->value);
}

static void include_partial(Context context, const Node *node)
{
    Partial *found = NULL;
    EACH (Partial, partial, context.partials)
        if (equal(partial->name, node->text))
            found = partial;
    if (!found && node->type == NODE_BLOCK) {
        render_nodes(context, node->children);
        return;
    }
    if (!found)
        fail_at(node->place,
                format("Create partials/%s.mustache, or correct the name.", node->text),
                "there is no partial '%s'", node->text);
    spend(node->place, (context.partials.count + strlen(context.indent) +
                        (node->indent ? strlen(node->indent) : 0)) /
                           BYTES_A_STEP);
    if (!found->parsed)
        found->nodes = syntax_parse(found->file, found->text);
    found->parsed = true;
    context.own = found->variables;
    if (!node->indent)
        context.indent = "";
    else if (*node->indent)
        context.indent = format("%s%s", context.indent, node->indent);
    render_nodes(context, found->nodes);
}

static void render_nodes(Context context, Nodes nodes)
{
    if (context.depth++ > MAX_NESTING)
        fail_at(context.place, "Look for a partial that includes itself.",
                "sections and partials nest more than %d deep", MAX_NESTING);
    spend(context.place, nodes.count + 1);
    EACH (Node, node, nodes) {
        if (node->type != NODE_TEXT)
            context.place = node->place;
        if (node->type == NODE_TEXT)
            render_text(&context, node);
        else if (node->type == NODE_VARIABLE)
            render_variable(&context, node);
        else if (node->type == NODE_PARTIAL || node->type == NODE_BLOCK)
            include_partial(context, node);
        else
            render_section(context, node);
    }
}

static void add_blocks(Partials *blocks, Nodes nodes)
{
    EACH (Node, node, nodes) {
        if (node->type == NODE_BLOCK)
            PUSH(blocks,
                 (Partial){node->text, node->place.file, .parsed = true, .nodes = node->children});
        add_blocks(blocks, node->children);
    }
}

Partials mustache_blocks(const char *file, const char *text)
{
    Partials blocks = {0};
    if (strstr(text, "{{$"))
        add_blocks(&blocks, syntax_parse(file, text));
    return blocks;
}

Buffer mustache_render(const char *file, const char *text, const Value *data, Partials partials)
{
    Buffer out = {0};
    Scope scope = {data, NULL};
    Context context = {&out, partials, &scope, NULL, "", 0, {file, text, text}};
    render_nodes(context, syntax_parse(file, text));
    return out;
}
