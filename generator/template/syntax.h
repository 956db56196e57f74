/* Mustache's syntax: turns a template's text into a tree. */
#ifndef GVGEN_SYNTAX_H
#define GVGEN_SYNTAX_H

#include "base/report.h"
#include "base/text.h"

enum { MAX_NESTING = 64 }; /* sections and partials inside one another */

typedef enum {
    NODE_TEXT,
    NODE_VARIABLE,
    NODE_SECTION,
    NODE_INVERTED,
    NODE_PARTIAL,
    NODE_BLOCK
} NodeType;

typedef struct Node Node;
typedef LIST(Node) Nodes;

struct Node {
    NodeType type;
    const char *text; /* the literal text, or the tag's name */
    bool starts_line; /* an indented partial puts its indentation before this node */
    const char *indent; /* of a partial alone on its line; otherwise NULL */
    Nodes children;
    Place place;
};

/* Fails with the file, line and a caret. `file` is used only in messages. */
Nodes syntax_parse(const char *file, const char *text);

#endif
