#include "plan/team.h"

#include "base/disk.h"
#include "base/path.h"
#include "base/scratch.h"
#include "plan/team_fetch.h"
#include "plan/team_variables.h"

static const char *trust_file(void)
{
    const char *folder = disk_user_folder("XDG_STATE_HOME", ".local/state");
    return folder ? path_join(folder, "templates") : NULL;
}

/* A cloned gvgen.ini could name any of the user's folders, and have it copied into the project. */
static bool is_trusted(const Layer *layer, const char *source, const char *root)
{
    EACH (LayerFile, file, layer->files)
        if (file->is_template)
            return true;
    return layer->has_ini || layer->partials.count || path_within(source, root) != source ||
           (trust_file() && contains(split_lines(disk_text(trust_file())), source));
}

static void note_idle_patterns(const Renderer *renderer, Ini ini)
{
    Strings paths = {0};
    EACH (IniEntry, entry, ini) {
        if (!ini_in(entry, "files"))
            continue;
        if (!paths.count)
            paths = render_possible_paths(renderer);
        Strings typed = render_paths_entry(renderer, entry);
        EACH (String, each, typed)
            if (!path_any_matches(paths, path_patterns(*each)))
                note("%s: '%s' matches no file. %s", place_name(entry->key_place), *each,
                     path_advice(*each, paths));
    }
}

Renderer team_renderer(Project *project, const char *root, bool was_named)
{
    Renderer built_in = renderer_for(project);
    if (!*project->template) {
        EACH (Variable, variable, project->variables)
            if (!variable->place.file)
                fail_at(COMMAND_LINE, "Name one with --template, or leave --set out.",
                        "--set gives a variable to a team's template, and there is none");
        project->commit = "";
        return built_in;
    }
    root = disk_resolve(root);
    const char *source = fetch_locate(project->template, was_named ? "." : root);
    if (path_within(root, source) != root)
        fail("Keep the template in a folder of its own.",
             "the template '%s' holds the project itself", source);
    Fetched fetched = fetch_template(source);
    source = fetch_without_secrets(source);
    if (!was_named && !is_trusted(&fetched.layer, source, root))
        fail(format("If it is your team's template, confirm that once: gvgen update --template=%s",
                    shell_word(source)),
             "gvgen.ini names '%s', which has no template.ini or .mustache file", source);
    if (was_named)
        project_set(project, "template", path_within(source, root), COMMAND_LINE);
    project->commit = fetched.commit;

    Renderer renderer = renderer_for(project);
    renderer_add_team(&renderer, fetched.layer, team_values(project, &built_in, fetched.layer.ini));
    note_idle_patterns(&renderer, fetched.layer.ini);
    return renderer;
}

void team_trust(const Renderer *renderer, const Project *project, const char *root)
{
    if (!*project->template || !trust_file())
        return;
    const char *source = fetch_locate(project->template, disk_resolve(root));
    if (!is_trusted(&renderer->layers.items[renderer->layers.count - 1], source,
                    disk_resolve(root)))
        scratch_append(trust_file(), format("%s\n", source));
}
