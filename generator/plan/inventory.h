/* The kernels, modules, programs, tests, benchmarks and samples that a project has. */
#ifndef GVGEN_INVENTORY_H
#define GVGEN_INVENTORY_H

#include "model/source_list.h"
#include "plan/added.h"
#include "plan/tree.h"

typedef struct {
    const char *what; /* kernel, module, program, test, bench, binding or sample */
    const char *name;
    Strings paths; /* where its files are, or were written */
    const Target *target; /* if it is a program or test that the list has */
    const Added *record; /* if gvgen add wrote it, and the record is there */
} Item;

typedef LIST(Item) Items;

typedef struct {
    const char *root;
    Project project; /* with its targets */
    SourceList list;
    Tree tree;
    AddedList records;
    Items items;
} Inventory;

/* The name that a target has as an item of that kind: no test_ before it, and no _bench after. */
const char *item_name(const char *what, const char *target_name);

const Inventory *inventory_take(const char *root, const Project *stored);
/* The record that names the file, or NULL. */
const Added *inventory_record_of(const Inventory *inventory, const char *path);

#endif
