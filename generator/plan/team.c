#include "plan/team.h"

#include "base/disk.h"
#include "base/path.h"
#include "base/scratch.h"
#include "model/settings.h"
#include "plan/layout.h"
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

static void note_idle_patterns(const Project *project, const Layer *team)
{
    Renderer renderer = renderer_for(project, team);
    Strings paths = {0};
    EACH (IniEntry, entry, team->ini) {
        if (!ini_in(entry, "files") && !ini_in(entry, "sources"))
            continue;
        if (!paths.count)
            paths = layout_possible_paths(&renderer);
        Strings typed = render_paths_entry(&renderer, team, entry);
        EACH (String, each, typed)
            if (!path_any_matches(paths, path_patterns(*each)))
                note("%s: '%s' matches no file. %s", place_name(entry->key_place), *each,
                     path_advice(*each, paths));
    }
}

static const Layer *with_variables(const Project *project, Layer layer)
{
    Project configured = *project;
    project_configure_targets(&configured);
    Renderer built_in = renderer_for(&configured, NULL);
    Layer *team = allocate(1, sizeof *team);
    *team = layer;
    team->variables = team_values(project, &built_in, layer.ini);
    return team;
}

const Layer *team_load(Project *project, const char *root, bool was_named)
{
    if (!*project->template) {
        EACH (Variable, variable, project->variables)
            if (!variable->place.file)
                fail_at(COMMAND_LINE, "Name one with --template, or leave --set out.",
                        "--set gives a variable to a team's template, and there is none");
        project->commit = "";
        return NULL;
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
    const Layer *team = with_variables(project, fetched.layer);
    note_idle_patterns(project, team);
    return team;
}

const Layer *team_load_if_reachable(const Project *project, const char *root)
{
    if (!*project->template)
        return NULL;
    const char *source = fetch_locate(project->template, root);
    if (!fetch_is_reachable(source)) {
        note("the team's template '%s' is out of reach, so gvgen's own text is used",
             fetch_without_secrets(source));
        return NULL;
    }
    Fetched fetched = fetch_template(fetch_at_commit(source, project->commit));
    if (!is_trusted(&fetched.layer, fetch_without_secrets(source), root))
        return NULL;
    return with_variables(project, fetched.layer);
}

void team_trust(const Layer *team, const Project *project, const char *root)
{
    if (!team || !trust_file())
        return;
    const char *source = fetch_locate(project->template, disk_resolve(root));
    if (!is_trusted(team, source, disk_resolve(root)))
        scratch_append(trust_file(), format("%s\n", source));
}
