/* The command line. One table describes every option, for parsing and for help. */
#ifndef GVGEN_OPTIONS_H
#define GVGEN_OPTIONS_H

#include "model/project.h"

typedef struct {
    const char *name; /* without its dashes */
    const char *value; /* what help calls its value; NULL if it takes none */
    const char *commands; /* those that accept it */
    const char *help;
    bool repeats; /* each use adds to the others; otherwise the last one counts */
} Option;

typedef struct {
    const Option *option;
    const char *value;
} Given;

typedef struct {
    Strings words; /* as they were typed */
    Strings operands;
    size_t after_dashes; /* how many of them came after -- */
    LIST(Given) options;
    bool wants_help;
} Arguments;

typedef LIST(Option) Options;

Options options_of(const char *command);
/* Such as --build=SYSTEM and --[no-]rdc. */
const char *option_usage(const Option *option);
bool is_setting_switch(const Option *option);
/* Exits with 2 on wrong usage. */
Arguments options_parse(const char *command, Strings words);
/* The option's value, or NULL if it was not given. A switch's value is "true". */
const char *option_value(const Arguments *arguments, const char *name);
Strings option_values(const Arguments *arguments, const char *name);
/* The same, as an absolute path with no link in it. */
const char *option_path(const Arguments *arguments, const char *name);
/* The seconds of --timeout. */
unsigned option_timeout(const Arguments *arguments, unsigned least, unsigned usual);
/* -DNAME for each --define. */
Strings option_macro_flags(const Arguments *arguments);
/* Sets each of the project's settings for which an option was given. */
void options_apply(const Arguments *arguments, Project *project);
void options_apply_one(const Arguments *arguments, Project *project, const char *key);
/* Exits with 2 if there are more operands than `most`. */
void options_limit_operands(const Arguments *arguments, const char *command, size_t most);
/* The value of the option that goes with a key of gvgen.ini, or NULL. */
const char *option_for_key(const Arguments *arguments, const char *key);

#endif
