/* The data that templates read: text, flags, lists and records. */
#ifndef GVGEN_VALUE_H
#define GVGEN_VALUE_H

#include "base/map.h"

typedef struct Value Value;

typedef struct {
    const char *name; /* NULL in a list */
    Value *value;
} Member;

struct Value {
    enum { VALUE_TEXT, VALUE_FLAG, VALUE_NUMBER, VALUE_LIST, VALUE_RECORD } type;
    const char *text; /* for a flag, a spelling of true or false */
    LIST(Member) members;
    Map positions; /* of a large record's members, by name */
};

Value *value_text(const char *text);
Value *value_flag(bool flag);
/* One that prints as it was typed, such as False or no. */
Value *value_spelt_flag(const char *spelling);
Value *value_number(size_t number);
Value *value_list(void);
Value *value_record(void);
Value *value_strings(Strings strings);

void value_append(Value *list, Value *item);
/* Each of these replaces a member of the same name. */
void value_set(Value *record, const char *name, Value *value);
void value_set_text(Value *record, const char *name, const char *text);
void value_set_flag(Value *record, const char *name, bool flag);

/* A record with the members of both; where they share a name, that of `over`. */
Value *value_overlay(const Value *under, const Value *over);

/* NULL if `value` is not a record or has no such member. */
Value *value_get(const Value *value, const char *name);
/* False for a false flag, empty text and an empty list. */
bool value_is_true(const Value *value);

#endif
