#include "model/list_syntax.h"

#include <string.h>

/* CMake's #[[ ]] can take several lines. */
static size_t comment_length(const char *at)
{
    const char *end = starts_with(at, "#[[") ? strstr(at, "]]") : NULL;
    return end ? (size_t)(end + 2 - at) : strcspn(at, "\n");
}

/* Takes in the word, if one starts there, and returns how many characters to pass. */
static size_t read_piece(const char *at, ListWords *words)
{
    if (*at == '#')
        return comment_length(at);
    size_t length = 1;
    if (*at == '\\') {
        length += strspn(at + 1, " \t");
        return length + (at[length] == '\n');
    }
    if (*at == '"') {
        length += strcspn(at + 1, "\"\n");
        PUSH(words, (ListWord){substring(at + 1, length - 1), at});
        return length + (at[length] == '"');
    }
    if (is_one_of(*at, WHITESPACE "+:?=;()"))
        return length;
    length = strcspn(at, WHITESPACE "#\\\"()=;");
    bool ends_in_operator = at[length] == '=' && is_one_of(at[length - 1], "+:?");
    if (ends_in_operator)
        length--;
    PUSH(words, (ListWord){substring(at, length), at});
    return length;
}

/* A statement ends with its line, unless that ends in a backslash or inside parentheses. */
static Statement read_statement(const char *at)
{
    Statement statement = {.start = at};
    int depth = 0;
    while (*at && (*at != '\n' || depth > 0)) {
        depth += (*at == '(') - (*at == ')');
        at += read_piece(at, &statement.words);
    }
    statement.end = at + (*at == '\n');
    return statement;
}

static void take_variable(Statement *statement, size_t index)
{
    ListWords words = statement->words;
    if (index >= words.count)
        return;
    statement->variable = words.items[index].text;
    statement->words = (ListWords){words.items + index + 1, words.count - index - 1};
}

/* The variable is among the first words: "SOURCES +=", "set(SOURCES" or "list(APPEND SOURCES". */
static void find_variable(Statement *statement)
{
    const ListWord *words = statement->words.items;
    const char *after = words[0].at + strlen(words[0].text);
    after += strspn(after, " \t");
    bool appends = statement->words.count > 1 && equal(words[1].text, "APPEND");
    statement->is_call = *after == '(';
    if (after[strspn(after, "+:?")] == '=') {
        statement->assigns = *after != '+';
        take_variable(statement, 0);
    } else if (equal_ignoring_case(words[0].text, "set")) {
        statement->assigns = true;
        take_variable(statement, 1);
    } else if (equal_ignoring_case(words[0].text, "list") && appends) {
        take_variable(statement, 2);
    }
}

Statements list_statements(const char *text)
{
    Strings ifs = STRINGS("if", "ifeq", "ifneq", "ifdef", "ifndef");
    Statements statements = {0};
    int depth = 0;
    while (*text) {
        Statement statement = read_statement(text);
        text = statement.end;
        if (!statement.words.count)
            continue;
        const char *first = lower(statement.words.items[0].text);
        statement.conditional = depth > 0;
        depth += contains(ifs, first) - equal(first, "endif");
        find_variable(&statement);
        PUSH(&statements, statement);
    }
    return statements;
}
