/* A new project's choices: the flags, then the user's config.ini, then gvgen's own defaults. */
#ifndef GVGEN_CHOICES_H
#define GVGEN_CHOICES_H

#include "commands/options.h"

typedef struct {
    Project project;
    const char *vcs; /* git or none; NULL if nobody chose */
} Choices;

Choices choices_read(const Arguments *arguments);
/* Gives a project with a licence this year, unless it has one. */
void choices_date(Project *project);

#endif
