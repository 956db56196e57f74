/* The library is an archive of those of its files that compiled. One that did not is blamed only
 * when a program's link then lacks something, so the other programs still run. */
#include "emulate/programs.h"

#include <string.h>

#include "base/disk.h"
#include "base/path.h"
#include "base/scratch.h"
#include "emulate/cache.h"
#include "emulate/complaints.h"
#include "emulate/host_flags.h"
#include "emulate/runtime.h"
#include "emulate/unsupported.h"
#include "toolchain/symbols.h"

typedef struct {
    const Tools *tools;
    const Job *job;
    Objects objects;
    Strings shared; /* the end of every link's command line */
    Strings keys; /* of the files in that */
} Linking;

static void add_archive(Linking *linking)
{
    const char *archive = path_join(linking->tools->out, "objects/library.a");
    Strings line = STRINGS("ar", "qcs", archive);
    Strings keys = {0};
    EACH (String, source, linking->job->library) {
        const Object *object = objects_find(linking->objects, *source);
        if (!object_is_made(object))
            continue;
        PUSH(&line, object->path);
        PUSH(&keys, object->key);
    }
    if (!keys.count)
        return;
    const char *key = cache_key(keys);
    if (!cache_has(archive, key)) {
        Outcome outcome = tools_run(linking->tools, line);
        tools_check(&outcome, "make the project's library");
        cache_keep(archive, key);
    }
    PUSH(&linking->shared, archive);
    PUSH(&linking->keys, key);
}

static void add_link_flags(Linking *linking)
{
    Strings *line = &linking->shared;
    push_all(line, linking->job->link_flags);
    EACH (Object, object, linking->objects) {
        Strings flags = host_flags_for_link(object->source.flags);
        EACH (String, flag, flags)
            push_unique(line, *flag);
    }
    push_all(line, tools_flags(linking->tools, "link", LANGUAGE_CXX));
    Strings wrapped = ini_words(linking->tools->recipe, "runtime", "wrapped");
    EACH (String, name, wrapped)
        PUSH(line, format("-Wl,--wrap=%s", *name));
}

static const char *compile_advice(const Linking *linking, const Object *object)
{
    const char *header = complaints_missing_header(object->errors);
    if (header)
        return format("Check the name, or give the folder that has %s as --include=DIR.", header);
    bool is_host = object->source.language != LANGUAGE_CUDA;
    if (is_host && object->text && strstr(object->text, "<<<"))
        return "Only a CUDA file can launch a kernel. Give this one the suffix .cu.";
    if (linking->job->is_project)
        return "Put the first error right, then run it again. Paths start at the project's root.";
    return "Put the first error right, then run it again.";
}

/* What follows from an unsupported feature would only bury it, so those errors are not shown. */
static void blame(const Linking *linking, Built *built, const Object *object)
{
    findings_add_all(&built->unsupported, object->unsupported);
    if (!object->errors || unsupported_explains(object->unsupported))
        return;
    PUSH(&built->errors, (BuildError){format("%s does not compile", object->source.path),
                                      object->errors, compile_advice(linking, object)});
}

static const Object *take_object(const Linking *linking, Built *built, const char *source)
{
    const Object *object = objects_find(linking->objects, source);
    EACH (String, file, object->own_files)
        map_add(&built->own_files, *file);
    return object;
}

/* Returns the command that links it, which is empty if one of its own files failed. */
static Strings prepare(const Linking *linking, Built *built, Strings *keys)
{
    EACH (String, source, linking->job->library)
        if (!object_is_made(take_object(linking, built, *source)))
            PUSH(&built->left_out, *source);
    Strings line = tools_command(linking->tools, LANGUAGE_CXX);
    bool is_whole = true;
    EACH (String, source, built->program.sources) {
        const Object *object = take_object(linking, built, *source);
        if (object_is_made(object)) {
            PUSH(&line, object->path);
            PUSH(keys, object->key);
        } else {
            blame(linking, built, object);
            is_whole = false;
        }
    }
    if (!is_whole)
        return (Strings){0};
    const char *folder = built->program.is_test ? "tests" : "programs";
    built->path = format("%s/%s/%s", linking->tools->out, folder, built->program.name);
    scratch_folder(path_folder(built->path));
    push_all(&line, linking->shared);
    push_all(&line, STRINGS("-o", built->path));
    return line;
}

static bool mentions_any(const char *source, Strings symbols)
{
    const char *text = disk_text(source);
    EACH (String, symbol, symbols)
        if (strstr(text, symbol_word(*symbol)))
            return true;
    return false;
}

/* Returns whether a file that was left out may have had what the link lacks. */
static bool blame_library(const Linking *linking, Built *built, Strings undefined)
{
    Strings suspects = {0};
    EACH (String, source, built->left_out)
        if (mentions_any(*source, undefined))
            PUSH(&suspects, *source);
    if (!suspects.count && undefined.count)
        suspects = built->left_out;
    EACH (String, source, suspects)
        blame(linking, built, objects_find(linking->objects, *source));
    return suspects.count > 0;
}

static const char *link_advice(const Job *job, const char *messages, Strings undefined)
{
    if (contains(undefined, "main"))
        return "Name the file that has main too.";
    if (strstr(messages, "multiple definition of `main'"))
        return "Each of these files is a program. Name one at a time.";
    if (!undefined.count)
        return "Put the first error right, then run it again.";
    if (job->is_project)
        return "List each file with 'gvgen add source', and libraries in gvgen.ini. A C++ or CUDA "
               "function that C calls needs extern \"C\".";
    return "Name all of the program's files, and set LDLIBS for libraries. A C++ or CUDA function "
           "that C calls needs extern \"C\".";
}

static void explain_link(const Linking *linking, Built *built, const char *messages)
{
    built->path = NULL;
    Failure failure = {messages, map_keys(&built->own_files), .folder = linking->tools->folder};
    findings_add_all(&built->unsupported, unsupported_in_link(&failure));
    if (built->unsupported.count)
        return;
    Complaints complaints = complaints_undefined(messages);
    Strings undefined = {0};
    EACH (Complaint, complaint, complaints)
        push_unique(&undefined, complaint->name);
    if (blame_library(linking, built, undefined))
        return;
    PUSH(&built->errors, (BuildError){format("%s does not link", built->program.name), messages,
                                      link_advice(linking->job, messages, undefined)});
}

/* A library of the user's own can change with no sign of it in the command line. */
static bool can_reuse(const Job *job)
{
    return job->link_flags.count == 0;
}

static void link_all(const Linking *linking, Built *all)
{
    CommandLines lines = {0};
    LIST(Built *) stale = {0};
    Strings stale_keys = {0};
    for (Built *built = all; built < all + linking->job->programs.count; built++) {
        Strings keys = STRINGS(cache_key(linking->keys));
        Strings line = prepare(linking, built, &keys);
        if (!line.count)
            continue;
        push_all(&keys, line);
        const char *key = cache_key(keys);
        if (cache_has(built->path, key) && can_reuse(linking->job))
            continue;
        PUSH(&lines, line);
        PUSH(&stale, built);
        PUSH(&stale_keys, key);
    }
    Outcome *outcomes = tools_run_all(linking->tools, "Linking program", lines);
    for (size_t i = 0; i < stale.count; i++) {
        if (outcomes[i].status == 0)
            cache_keep(stale.items[i]->path, stale_keys.items[i]);
        else
            explain_link(linking, stale.items[i], process_messages(&outcomes[i]));
    }
}

static bool has_whole_program(const Job *job, Objects objects)
{
    EACH (Program, program, job->programs) {
        size_t made = 0;
        EACH (String, source, program->sources)
            made += object_is_made(objects_find(objects, *source));
        if (made == program->sources.count)
            return true;
    }
    return false;
}

Built *programs_build(const Tools *tools, const Job *job)
{
    Linking linking = {tools, job, .keys = STRINGS(runtime_unpack(tools), tools->cxx.identity)};
    linking.objects = objects_make(tools, job);
    if (has_whole_program(job, linking.objects)) {
        PUSH(&linking.shared, runtime_object(tools));
        add_archive(&linking);
        add_link_flags(&linking);
    }
    Built *all = allocate(job->programs.count, sizeof *all);
    for (size_t i = 0; i < job->programs.count; i++)
        all[i].program = job->programs.items[i];
    link_all(&linking, all);
    return all;
}
