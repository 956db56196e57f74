/* Renders Mustache. Unlike the specification, it escapes nothing for HTML, and an unknown name or
 * a missing partial is an error. */
#ifndef GVGEN_MUSTACHE_H
#define GVGEN_MUSTACHE_H

#include "template/syntax.h"
#include "template/value.h"

typedef struct {
    const char *name;
    const char *file; /* for messages */
    const char *text;
    const Value *variables; /* its own, which hide those of the whole run; or NULL */
    bool parsed;
    Nodes nodes;
} Partial;

/* Where two share a name, the later one counts. */
typedef LIST(Partial) Partials;

/* Each {{$NAME}} block of a template, as a partial. A block renders the partial of its name, so a
 * later one can replace it. */
Partials mustache_blocks(const char *file, const char *text);

/* All the templates of one run share a budget of work and output. This starts another run. */
void mustache_renew_budget(void);
Buffer mustache_render(const char *file, const char *text, const Value *data, Partials partials);

#endif
