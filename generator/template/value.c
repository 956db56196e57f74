#include "template/value.h"

static Value *new_value(Value contents)
{
    Value *value = allocate(1, sizeof *value);
    *value = contents;
    return value;
}

Value *value_text(const char *text)
{
    return new_value((Value){.type = VALUE_TEXT, .text = text});
}

Value *value_flag(bool flag)
{
    return new_value((Value){.type = VALUE_FLAG, .text = flag ? "true" : "false"});
}

Value *value_spelt_flag(const char *spelling)
{
    return new_value((Value){.type = VALUE_FLAG, .text = spelling});
}

Value *value_number(size_t number)
{
    return new_value((Value){.type = VALUE_NUMBER, .text = format("%zu", number)});
}

Value *value_list(void)
{
    return new_value((Value){.type = VALUE_LIST});
}

Value *value_record(void)
{
    return new_value((Value){.type = VALUE_RECORD});
}

Value *value_strings(Strings strings)
{
    Value *list = value_list();
    EACH (String, each, strings)
        value_append(list, value_text(*each));
    return list;
}

void value_append(Value *list, Value *item)
{
    PUSH(&list->members, (Member){NULL, item});
}

static Member *find_member(const Value *record, const char *name)
{
    if (record->type != VALUE_RECORD)
        return NULL;
    if (record->positions.count) {
        const size_t *position = map_get(&record->positions, name);
        if (!position)
            return NULL;
        return &record->members.items[*position];
    }
    EACH (Member, member, record->members)
        if (equal(member->name, name))
            return member;
    return NULL;
}

static void add_member(Value *record, Member member)
{
    enum { MOST_TO_SEARCH = 100 };
    PUSH(&record->members, member);
    if (record->members.count <= MOST_TO_SEARCH)
        return;
    for (size_t i = record->positions.count; i < record->members.count; i++) {
        size_t *position = map_make(&record->positions, record->members.items[i].name, sizeof i);
        *position = i;
    }
}

void value_set(Value *record, const char *name, Value *value)
{
    Member *member = find_member(record, name);
    if (member)
        member->value = value;
    else
        add_member(record, (Member){name, value});
}

void value_set_text(Value *record, const char *name, const char *text)
{
    value_set(record, name, value_text(text));
}

void value_set_flag(Value *record, const char *name, bool flag)
{
    value_set(record, name, value_flag(flag));
}

Value *value_get(const Value *value, const char *name)
{
    const Member *member = find_member(value, name);
    return member ? member->value : NULL;
}

bool value_is_true(const Value *value)
{
    if (value->type == VALUE_FLAG)
        return means_true(value->text);
    if (value->text)
        return *value->text != '\0';
    return value->type == VALUE_RECORD || value->members.count > 0;
}

Value *value_overlay(const Value *under, const Value *over)
{
    Value *both = value_record();
    EACH (Member, member, under->members)
        add_member(both, *member);
    EACH (Member, member, over->members)
        value_set(both, member->name, member->value);
    return both;
}
