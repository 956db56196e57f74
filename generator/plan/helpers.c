/* A helper that is not at its own path may have been renamed, and a second copy would then define
 * everything twice. So it is sought by its marks, which are names that it has at file scope. Only
 * one that is nowhere is written again. */
#include "plan/helpers.h"

#include <string.h>

#include "base/disk.h"
#include "base/path.h"
#include "model/attachment.h"
#include "model/catalog.h"
#include "model/store.h"
#include "plan/clashes.h"
#include "plan/layout.h"
#include "source/identifiers.h"

typedef struct {
    const char *path, *spelt; /* where gvgen puts it, and its name in an #include */
    Strings marks;
    Strings proof; /* marks that no one else's code is likely to have */
    bool only_if_included;
} Helper;

typedef LIST(Helper) Helpers;

static Helpers helpers_of(const Renderer *renderer)
{
    Helpers helpers = {0};
    Ini ini = layer_ini("helpers");
    Strings sections = ini_sections_starting(ini, "helper ");
    EACH (String, section, sections) {
        Helper helper = {.path = render_text(renderer, *section + strlen("helper "))};
        helper.spelt = render_text(renderer, ini_paragraph(ini, *section, "included_as"));
        helper.marks = split(render_text(renderer, ini_paragraph(ini, *section, "marks")), " ");
        helper.proof = split(render_text(renderer, ini_paragraph(ini, *section, "proof")), " ");
        helper.only_if_included = means_true(ini_get(ini, *section, "only_if_included", ""));
        PUSH(&helpers, helper);
    }
    return helpers;
}

Strings helpers_waiting_for_use(const Renderer *renderer)
{
    Helpers helpers = helpers_of(renderer);
    Strings paths = {0};
    EACH (Helper, helper, helpers)
        if (helper->only_if_included)
            PUSH(&paths, helper->path);
    return paths;
}

/* The team's text for a helper takes the place of gvgen's, as it does in a new project. */
static Outputs render_helpers(const Project *project, const Layer *team)
{
    Renderer renderer = renderer_for_folders(project, team, STRINGS("helpers"));
    if (!team)
        return render_files(&renderer);
    Strings ours = layout_layer_paths(&renderer, &renderer.layers.items[0]);
    Strings theirs = layout_layer_paths(&renderer, team);
    Layer same = {.variables = team->variables};
    for (size_t i = 0; i < theirs.count; i++)
        if (contains(ours, theirs.items[i]))
            PUSH(&same.files, team->files.items[i]);
    PUSH(&renderer.layers, same);
    return render_files(&renderer);
}

/* The project's code, and the headers beside any source or in any include folder. */
static Strings places_to_look(const char *root, const Project *project)
{
    Strings files = project_code(root, project);
    Strings sources = targets_sources(&project->targets);
    Map folders = map_of(targets_include_dirs(&project->targets, NULL));
    EACH (String, source, sources)
        map_add(&folders, path_folder(*source));
    Strings names = map_keys(&folders);
    EACH (String, folder, names) {
        if (disk_kind(path_join(root, *folder)) != KIND_FOLDER)
            continue;
        Strings inside = disk_list(path_join(root, *folder));
        EACH (String, name, inside)
            if (is_header(*name))
                PUSH(&files, path_join(*folder, *name));
    }
    return files;
}

/* A header or source, as `path` is, that has one of the marks; or NULL. */
static const char *find_by_marks(const char *root, Strings files, const char *path, Strings marks)
{
    EACH (String, mark, marks) {
        EACH (String, file, files) {
            bool is_alike = is_header(*file) == is_header(path);
            if (is_alike && disk_target_kind(path_join(root, *file)) == KIND_FILE &&
                identifier_find(root, (Strings){file, 1}, *mark))
                return *file;
        }
    }
    return NULL;
}

const char *helpers_spelling(const char *includer, const char *header)
{
    if (starts_with(header, "include/"))
        return header + strlen("include/");
    return path_relative(path_join("/", header), path_join("/", path_folder(includer)));
}

static void redirect(Outputs outputs, const Helper *helper, const char *path)
{
    EACH (Output, output, outputs) {
        const char *to = format("#include \"%s\"", helpers_spelling(output->path, path));
        Strings spellings = STRINGS(helper->spelt, helpers_spelling(output->path, helper->path));
        EACH (String, spelling, spellings) {
            const char *from = format("#include \"%s\"", *spelling);
            output->bytes = buffer_of(replace_all(buffer_string(&output->bytes), from, to));
        }
    }
}

static bool is_needed(const Helper *helper, Outputs code)
{
    if (!helper->only_if_included)
        return true;
    EACH (Output, output, code)
        if (strstr(buffer_string(&output->bytes), format("#include \"%s\"", helper->spelt)))
            return true;
    return false;
}

static bool exists(const char *root, const char *path)
{
    return disk_kind(path_join(root, path)) != KIND_MISSING;
}

bool helpers_were_written(const char *root, const Project *project)
{
    return !is_on(project->adopted) || exists(root, store_addition_path("helpers"));
}

/* In a project that never had them, a file or name that looks like a helper's is the user's own. */
static bool ever_had(const char *root, const Project *project, Strings files, Helpers helpers)
{
    if (helpers_were_written(root, project))
        return true;
    EACH (Helper, helper, helpers)
        if (find_by_marks(root, files, helper->path, helper->proof))
            return true;
    return false;
}

Outputs helpers_missing(const char *root, const Project *project, const Layer *team, Outputs code)
{
    Renderer renderer = renderer_for(project, NULL);
    Helpers helpers = helpers_of(&renderer);
    Outputs all = render_helpers(project, team);
    Strings files = places_to_look(root, project);
    bool had_them = ever_had(root, project, files, helpers);
    Strings absent = {0};
    EACH (Helper, helper, helpers) {
        if (!is_needed(helper, code))
            continue;
        /* Older projects lack such a helper, so a file at its path may be the user's own. */
        bool may_be_ours = had_them;
        if (had_them && helper->only_if_included)
            may_be_ours = find_by_marks(root, STRINGS(helper->path), helper->path, helper->marks);
        if (exists(root, helper->path) && !may_be_ours)
            fail("Rename yours, then add again. Nothing was changed.",
                 "new code needs gvgen's '%s', and you have a file of that name",
                 attachment_shown(root, helper->path));
        if (exists(root, helper->path))
            continue;
        const char *renamed =
            had_them ? find_by_marks(root, files, helper->path, helper->marks) : NULL;
        if (renamed) {
            redirect(code, helper, renamed);
            redirect(all, helper, renamed);
        } else {
            PUSH(&absent, helper->path);
        }
    }
    Outputs missing = {0};
    EACH (Output, output, all)
        if (contains(absent, output->path))
            PUSH(&missing, *output);
    return missing;
}
