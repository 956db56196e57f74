#include "stages/recipe.h"

#include <string.h>

#include "base/disk.h"
#include "base/path.h"
#include "base/process.h"
#include "model/catalog.h"
#include "model/source_list.h"
#include "stages/probe.h"

/* A program's bare name where PATH leads to it, since that is what people would type. */
static const char *short_name(const char *program)
{
    const char *found = process_find(path_name(program));
    bool is_direct =
        found && strchr(program, '/') && equal(disk_resolve(found), disk_resolve(program));
    /* nvcc must not be run through a symlink to the file itself. */
    if (is_direct && equal(path_name(program), "nvcc") && disk_kind(found) == KIND_LINK)
        return program;
    return is_direct ? path_name(program) : program;
}

static Strings compiler_for(const Recipe *recipe, Language language, Strings flags)
{
    static const char *const variables[LANGUAGE_COUNT] = {"", "CFLAGS", "CXXFLAGS", "NVCCFLAGS"};
    Strings command = {0};
    push_all(&command,
             language == LANGUAGE_CUDA ? recipe->toolkit.command : host_compiler(language));
    push_all(&command, flags);
    if (language != LANGUAGE_CUDA)
        push_all(&command, environment_words("CPPFLAGS", ""));
    push_all(&command, environment_words(variables[language], ""));
    return command;
}

static void add_input(Recipe *recipe, Input input)
{
    if (disk_target_kind(input.path) != KIND_FILE)
        fail("Check the path.", "there is no file '%s'", input.path);
    EACH (Input, other, recipe->inputs)
        if (equal(other->path, path_argument(input.path)))
            return;
    if (input.language == LANGUAGE_CUDA && !recipe->toolkit.path) {
        PUSH(&recipe->left_out, input.path);
        return;
    }
    input.path = path_argument(input.path);
    input.compiler.items[0] = short_name(input.compiler.items[0]);
    PUSH(&recipe->inputs, input);
}

static Recipe start_recipe(const char *program, const char *out)
{
    Recipe recipe = {.program = program,
                     .out = out,
                     .toolkit = nvcc_find(),
                     .why_left_out = "nvcc was not found"};
    recipe.link_flags = environment_words("LDFLAGS", "");
    push_all(&recipe.link_flags, environment_words("LDLIBS", ""));
    return recipe;
}

static Strings generated_flags(const Recipe *recipe, const Project *project, Language language)
{
    Strings flags = ini_words(layer_ini("common"), "stages", language_name(language));
    if (recipe->toolkit.path)
        PUSH(&flags, "-DHAVE_CUDA");
    if (language == LANGUAGE_CUDA && is_digit(*project->arch))
        PUSH(&flags, format("-arch=sm_%s", split(project->arch, " ").items[0]));
    return flags;
}

static const Compilation *find_compilation(const Probe *probe, const Input *input)
{
    EACH (Compilation, each, probe->compilations)
        if (equal(each->source, input->path))
            return each;
    EACH (Compilation, each, probe->compilations)
        if (language_of(each->source) == input->language && !contains(each->compiler, "cu"))
            return each;
    return NULL;
}

static Source choose_program(const Project *project, Sources sources, Strings chosen)
{
    EACH (Source, source, sources)
        if ((source->role == ROLE_PROGRAM || source->role == ROLE_TEST) &&
            contains(chosen, source->path))
            return *source;
    const char *name = project->name;
    EACH (Source, source, sources)
        if (source->role == ROLE_OWN && contains(chosen, source->path))
            name = source->program;
    EACH (Source, source, sources)
        if (source->role == ROLE_PROGRAM && equal(source_program(source, project->name), name))
            return *source;
    EACH (Source, source, sources)
        if (source->role == ROLE_PROGRAM)
            return *source;
    return (Source){0};
}

/* The build has the last word on whether there is CUDA, and on which nvcc. */
static void follow_probe(Recipe *recipe, const Probe *probe)
{
    recipe->link_flags = probe->link_flags;
    EACH (Compilation, each, probe->compilations) {
        if (language_of(each->source) == LANGUAGE_CUDA || contains(each->compiler, "cu")) {
            recipe->toolkit = nvcc_toolkit(each->compiler.items[0]);
            return;
        }
    }
    EACH (Compilation, each, probe->compilations)
        if (contains(each->compiler, "-DHAVE_CUDA"))
            return;
    if (recipe->toolkit.path)
        recipe->why_left_out = "this build has CUDA off";
    recipe->toolkit = (Toolkit){0};
}

static Strings paths_of(const Source *program, Sources sources, const Probe *probe,
                        bool unlisted_too)
{
    Strings paths = {0}, listed = {0};
    if (program->path)
        PUSH(&paths, program->path);
    EACH (Source, source, sources) {
        PUSH(&listed, source->path);
        if (source->role == ROLE_SOURCE || (source->role == ROLE_OWN && program->program &&
                                            equal(source->program, program->program)))
            PUSH(&paths, source->path);
    }
    EACH (Compilation, each, probe->compilations)
        if (unlisted_too && !contains(listed, each->source) && disk_kind(each->source) == KIND_FILE)
            PUSH(&paths, each->source);
    return paths;
}

static Language language_in(Sources sources, const char *path)
{
    EACH (Source, source, sources)
        if (source->role == ROLE_AS_CUDA && equal(source->path, path))
            return LANGUAGE_CUDA;
    return language_of(path);
}

/* A build that is asked about a language, and not about each file, leaves these out. */
static void add_own_flags(Input *input, Sources sources)
{
    Strings command = STRINGS(input->compiler.items[0]);
    EACH (Source, source, sources) {
        const char *folder = source_include_for(source, path_folder(input->path));
        if (folder && !contains(input->compiler, format("-I%s", folder)))
            PUSH(&command, format("-I%s", folder));
    }
    push_all(&command, (Strings){input->compiler.items + 1, input->compiler.count - 1});
    if (input->language == LANGUAGE_CUDA && !ends_with(input->path, ".cu") &&
        !contains(command, "cu"))
        push_all(&command, STRINGS("-x", "cu"));
    input->compiler = command;
}

static void check_listed_file(const SourceList *list, const char *path)
{
    if (disk_target_kind(path) != KIND_MISSING)
        return;
    EACH (ListEntry, entry, list->entries)
        if (equal(entry->source.path, path))
            fail_at((Place){list->file, list->text, entry->at},
                    "Restore the file, or take it off the list.", "%s is missing", path);
}

Recipe recipe_for_project(const Project *project, Strings chosen, const char *out)
{
    SourceList list = source_list_read(project->build, ".");
    Sources sources = source_list_sources(&list);
    Source program = choose_program(project, sources, chosen),
           usual = choose_program(project, sources, (Strings){0});
    Recipe recipe =
        start_recipe(program.path ? source_program(&program, project->name) : project->name, out);

    Probe probe = {0};
    const char *asked = usual.path ? source_program(&usual, project->name) : project->name;
    if (probe_is_needed(project, asked)) {
        probe = probe_run(project, asked, out);
        follow_probe(&recipe, &probe);
    }
    Strings paths = paths_of(&program, sources, &probe, list.beyond.file != NULL);
    EACH (String, path, paths) {
        check_listed_file(&list, *path);
        Input input = {*path, language_in(sources, *path), .chosen = contains(chosen, *path)};
        const Compilation *compilation = find_compilation(&probe, &input);
        if (compilation)
            push_all(&input.compiler, compilation->compiler);
        else
            input.compiler = compiler_for(&recipe, input.language,
                                          generated_flags(&recipe, project, input.language));
        add_own_flags(&input, sources);
        add_input(&recipe, input);
    }
    return recipe;
}

/* Loose files find their headers beside any of them, or in an include/ here or one level up. */
static Strings guess_includes(Strings files)
{
    Strings flags = {0};
    EACH (String, file, files) {
        const char *folder = path_folder(*file);
        Strings places =
            STRINGS(path_join(folder, "include"), path_clean(path_join(folder, "../include")));
        if (!equal(folder, path_folder(files.items[0])))
            push_all(&places, STRINGS(folder, path_folder(files.items[0])));
        EACH (String, place, places)
            if (disk_target_kind(*place) == KIND_FOLDER &&
                !equal(disk_resolve(*place), "/usr/include"))
                push_unique(&flags, format("-I%s", *place));
    }
    return flags;
}

Recipe recipe_for_files(Strings files, const char *out)
{
    Recipe recipe = start_recipe(path_stem(files.items[0]), out);
    Strings includes = guess_includes(files);
    EACH (String, file, files) {
        Language language = language_of(*file);
        add_input(&recipe,
                  (Input){*file, language, compiler_for(&recipe, language, includes), false});
    }
    PUSH(&recipe.link_flags, "-lm");
    return recipe;
}
