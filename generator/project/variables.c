#include "project/variables.h"

#include "base/path.h"
#include "base/version.h"
#include "project/choice.h"
#include "project/identifiers.h"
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

/* A namespace cannot share its name with anything else at file scope. */
static const char *namespace_of(const Project *project)
{
    const char *name = lower(identifier(project->name));
    bool is_taken = equal(project->lang, "c++") &&
                    (identifier_is_keyword(name) || identifier_is_system(name) ||
                     path_matches(name, ini_words(choice_ini("lang", "c++"), "lang", "taken")));
    return is_taken ? format("%s_ns", name) : name;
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
    value_set_text(variables, "lang", project->lang);
    value_set_flag(variables, "cxx", equal(project->lang, "c++"));
    value_set_text(variables, "suffix",
                   ini_get(choice_ini("lang", project->lang), "lang", "suffix", ""));
    value_set_flag(variables, "bare", is_on(project->bare));
    value_set_text(variables, "namespace", namespace_of(project));
    value_set_text(variables, "prefix", "");
    value_set(variables, "with", flags_for("with", project->with));
    value_set_text(variables, "source_list", source_list_name(project->build));
    return variables;
}
