/* The man page and the shells' completions, made from the tables of commands and options. */
#ifndef GVGEN_MANUAL_H
#define GVGEN_MANUAL_H

/* Exits with 2 if there is no such form. */
const char *manual_render(const char *form);

#endif
