/* A project as plain data: the choices that decide what gets generated. */
#ifndef GVGEN_PROJECT_H
#define GVGEN_PROJECT_H

#include "base/report.h"
#include "base/text.h"

/* The version of gvgen.ini and .gvgen/. */
#define PROJECT_FORMAT "1"

/* One that a team's template reads. */
typedef struct {
    const char *key, *value;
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
void project_check_key(const char *key, Place place);
const char *project_get(const Project *project, const char *key);
/* Checks the value and puts it in its proper spelling. Fails at `place` if it is no good. */
void project_set(Project *project, const char *key, const char *value, Place place);
/* Fails if the settings do not go together. */
void project_check(const Project *project);
/* Those of --libs, and those that the extra parts need. */
Strings project_libraries(const Project *project);
/* The year of its C++ standard, such as "17". */
const char *project_standard(const Project *project);
bool project_is_library(const Project *project);
/* Whether a switch is on, or a list holds the word. */
bool is_on(const char *setting);
bool has_word(const char *setting, const char *word);

#endif
