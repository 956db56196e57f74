#include "template/json.h"

#include "template/escape.h"

static void add_string(Buffer *out, const char *text)
{
    buffer_printf(out, "\"%s\"", escape_for("json", text));
}

static void add_value(Buffer *out, const Value *value);

static void add_members(Buffer *out, const Value *value, char opening, char closing)
{
    buffer_char(out, opening);
    EACH (Member, member, value->members) {
        if (member != value->members.items)
            buffer_text(out, ", ");
        if (member->name) {
            add_string(out, member->name);
            buffer_text(out, ": ");
        }
        add_value(out, member->value);
    }
    buffer_char(out, closing);
}

static void add_value(Buffer *out, const Value *value)
{
    if (value->type == VALUE_TEXT)
        add_string(out, value->text);
    else if (value->text)
        buffer_text(out, value->text);
    else if (value->type == VALUE_LIST)
        add_members(out, value, '[', ']');
    else
        add_members(out, value, '{', '}');
}

const char *json_of(const Value *value)
{
    Buffer out = {0};
    add_value(&out, value);
    return buffer_string(&out);
}
