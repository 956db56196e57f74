/* The subcommands. Each returns the exit code. */
#ifndef GVGEN_COMMANDS_H
#define GVGEN_COMMANDS_H

#include "commands/options.h"

typedef struct {
    const char *name, *operands, *summary;
    const char *examples; /* one a line */
    int (*run)(const Arguments *arguments);
} Subcommand;

/* Ended by an entry whose name is NULL. */
extern const Subcommand subcommands[];
Strings subcommand_names(void);
/* Exits with 2 if there is none of that name. */
const Subcommand *subcommand_find(const char *name);

int command_new(const Arguments *arguments);
int command_init(const Arguments *arguments);
int command_add(const Arguments *arguments);
int command_remove(const Arguments *arguments);
int command_update(const Arguments *arguments);
int command_stages(const Arguments *arguments);
int command_emulate(const Arguments *arguments);
int command_doctor(const Arguments *arguments);
int command_list(const Arguments *arguments);
int command_help(const Arguments *arguments);

void help_overview(FILE *stream);
void help_for(const Subcommand *command);

#endif
