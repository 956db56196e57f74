/* A project as plain data: the choices that decide what gets generated. */
#ifndef GVGEN_PROJECT_H
#define GVGEN_PROJECT_H

#include "base/ini.h"
#include "base/map.h"

/* The version of gvgen.ini and .gvgen/. */
#define PROJECT_FORMAT "1"

/* One that a team's template reads. */
typedef struct {
    const char *key, *value;
    const char *bare; /* the value less what may be a comment; the value itself if none can be */
    Place place;
} Variable;

typedef LIST(Variable) Variables;

/* Each setting is text in its proper spelling; a list's words are parted by spaces. */
typedef struct {
    const char *name, *description, *author;
    const char *build, *lang, *kind, *bare, *with, *libs, *rdc, *arch;
    const char *license, *year, *template, *commit;
    const char *skip; /* paths that update leaves alone, quoted as for a shell */
    /* What gvgen init found. An adopted project is one whose sources gvgen did not write. */
    const char *adopted, *needs_cuda, *std, *cppflags, *cflags, *nvccflags, *ldlibs;
    Variables variables;
} Project;

Project project_defaults(void);
/* The settings' keys. An option and a line of gvgen.ini share each one. */
Strings project_keys(void);
/* Whether gvgen.ini leaves the key out while its value is empty. */
bool project_key_is_rare(const char *key);
/* Whether its value is free text, where # starts no comment. */
bool project_key_is_text(const char *key);
const char *project_get(const Project *project, const char *key);
/* Checks the value and puts it in its proper spelling. Fails at `place` if it is no good. */
void project_set(Project *project, const char *key, const char *value, Place place);
/* The same, from a line of a file. */
void project_read(Project *project, const IniEntry *entry);
/* Checks each name, and puts the variable in place of any earlier one of that name. */
void project_set_variables(Project *project, Variables given);
void variable_check_name(const char *key, Place place);
Map variables_by_key(Variables variables);
/* Fails if the settings do not go together. */
void project_check(const Project *project);
/* Those of --libs, and those that the extra parts need. */
Strings project_libraries(const Project *project);
/* The year of its C++ standard, such as "17". */
const char *project_standard(const Project *project);
/* The paths of `skip`, and the glob patterns for them all. */
Strings project_skip_paths(const Project *project);
Strings project_skip_patterns(const Project *project);
bool project_is_library(const Project *project);
/* Takes any of the usual spellings of true and false, and fails at other text. */
bool switch_parse(const char *key, const char *value, Place place);
/* Whether a switch is on, or a list holds the word. */
bool is_on(const char *setting);
bool has_word(const char *setting, const char *word);

#endif
