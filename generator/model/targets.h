/* What gets built. A project has one library, which may be empty, and any number of programs and
 * tests. Each of those links the library, and takes its include folders, flags and dependencies.
 *
 * The readers that fill this in are the source list (source_list.h), the settings (project.h), the
 * layers (plan/declarations.h) and the scan of existing files (init/scan.h). */
#ifndef GVGEN_TARGETS_H
#define GVGEN_TARGETS_H

#include "base/language.h"
#include "model/flags.h"

typedef enum { TARGET_LIBRARY, TARGET_PROGRAM, TARGET_TEST } TargetKind;

typedef struct {
    Strings libraries; /* choices of --libs */
    Strings packages; /* pkg-config's */
} Dependencies;

typedef struct {
    TargetKind kind;
    const char *name; /* NULL for the library, which has the project's */
    Strings sources; /* a program's or test's first has its main */
    Strings include_dirs; /* DIR for every file, or FOLDER:DIR for those in FOLDER */
    Flags flags;
    Dependencies dependencies;
    bool installed; /* on request; project_installs has the whole rule */
} Target;

typedef struct {
    Target library;
    LIST(Target) executables; /* the programs and tests */
    Strings as_cuda; /* sources that are compiled as CUDA, whatever their suffix */
} Targets;

/* The name of a program or test that is listed by its one file. */
const char *target_usual_name(TargetKind kind, const char *path, const char *project_name);
/* Adds a program or test of one file, under its usual name. */
Target *targets_add_executable(Targets *targets, TargetKind kind, const char *path,
                               const char *project_name);
/* `some` with the files, folders and executables of `more` that it lacks. Neither is changed. */
Targets targets_joined(const Targets *some, const Targets *more);
bool targets_are_empty(const Targets *targets);
/* The program or test whose main is in that file, or NULL. */
const Target *targets_with_main(const Targets *targets, const char *path);
/* One that a build could take for `target`, though it has another main; or NULL. */
const Target *targets_namesake(const Targets *targets, const Target *target);
/* Every source of every target, once. */
Strings targets_sources(const Targets *targets);
Language targets_language(const Targets *targets, const char *path);
/* The include folders that only the files in `folder` get; with NULL, those that every file gets.
 */
Strings targets_include_dirs(const Targets *targets, const char *folder);

#endif
