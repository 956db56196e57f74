/* The graph that the linker would see: for each symbol, who defines it, and who needs it. */
#ifndef GVGEN_SYMBOL_GRAPH_H
#define GVGEN_SYMBOL_GRAPH_H

#include "init/scan_state.h"

typedef struct {
    const char *symbol;
    Units providers; /* those that can be built */
    size_t strong; /* how many of them would clash in one program */
    const Unit *needer; /* the first */
    bool from_outside; /* a library has it */
    /* Within the program being put together: */
    size_t round;
    const Unit *definer;
    char type;
} Name;

typedef struct {
    Name *name;
    char type; /* nm's letter */
} Definition;

typedef struct {
    LIST(Name *) needs;
    LIST(Definition) definitions;
    Units users; /* those for which it is the only provider of something */
    bool is_needed;
    size_t round; /* of the last program that took it */
} Edges;

typedef struct {
    Scan *scan;
    Map names, edges; /* by symbol; by the unit's path */
    Map by_word; /* the units that define it, broken ones too, by the word in the source */
} Graph;

Graph graph_build(Scan *scan);
Edges *graph_edges(const Graph *graph, const Unit *unit);
bool is_strong(char type);
/* Says, with file and line, why nothing can give the unit that symbol. */
const char *graph_explain(const Graph *graph, const Unit *unit, const Name *name);

#endif
