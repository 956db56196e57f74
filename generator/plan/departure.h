/* Which files leave a project when something is removed, and which of them are still gvgen's. */
#ifndef GVGEN_DEPARTURE_H
#define GVGEN_DEPARTURE_H

#include "plan/inventory.h"
#include "plan/render.h"

typedef struct {
    const char *path;
    const char *checksum; /* of the text that gvgen writes there; NULL if there is none */
    bool is_recorded; /* the checksum is of the very text that it wrote */
} Leaving;

typedef struct {
    const char *path;
    const char *checksum; /* of its text with the demo */
    Output bare; /* its text without */
} Rewrite;

typedef struct {
    Project wanted; /* the choices afterwards */
    bool changes_choice; /* they differ from those that the files were generated for */
    LIST(Leaving) files;
    LIST(Target) executables;
    Strings unbound; /* the kernels that leave the Python package */
    LIST(Rewrite) rewrites; /* such as main */
    bool is_built_in; /* it came with the project, and not from gvgen add or the user */
} Departure;

/* `stored` is what gvgen.ini says. Fails for an item that cannot go alone. */
Departure departure_of_item(const Inventory *inventory, const Project *stored, const Layer *team,
                            const Item *item);
/* Fails if the project has none. */
Departure departure_of_demo(const Inventory *inventory, const Project *stored, const Layer *team);
Strings departure_paths(const Departure *departure);

#endif
