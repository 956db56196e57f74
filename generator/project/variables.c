#include "project/variables.h"

#include "base/version.h"
#include "project/source_list.h"
#include "template/layer.h"

/* A flag for each choice in the group, such as with.bench. */
static Value *flags_for(const char *group, const char *chosen)
{
    Value *flags = value_record();
    Strings names = layer_names(group), words = split(chosen, " ");
    EACH (String, name, names)
        value_set_flag(flags, *name, contains(words, *name));
    return flags;
}

static Value *settings_of(const Project *project)
{
    Value *settings = value_list();
    Strings keys = project_keys();
    EACH (String, key, keys) {
        Value *setting = value_record();
        value_set_text(setting, "key", *key);
        value_set_text(setting, "value", project_get(project, *key));
        value_append(settings, setting);
    }
    return settings;
}

Value *variables_of(const Project *project)
{
    Value *gvgen = value_record();
    value_set_text(gvgen, "version", GVGEN_VERSION);
    value_set_text(gvgen, "format", PROJECT_FORMAT);
    value_set(gvgen, "settings", settings_of(project));

    Value *variables = value_record();
    value_set(variables, "gvgen", gvgen);
    value_set_text(variables, "name", project->name);
    value_set_text(variables, "ident", lower(identifier(project->name)));
    value_set_text(variables, "macro", upper(identifier(project->name)));
    value_set_text(variables, "description", project->description);
    value_set_text(variables, "author", project->author);
    value_set_text(variables, "arch", project->arch);
    value_set_text(variables, "build", project->build);
    value_set(variables, "with", flags_for("with", project->with));
    value_set_text(variables, "source_list", source_list_name(project->build));
    return variables;
}
