#include "model/python_package.h"

#include "model/catalog.h"
#include "model/choice.h"

static Strings keywords_and(Strings more)
{
    Strings words = ini_words(choice_ini("with", "python"), "python", "keywords");
    push_all(&words, more);
    return words;
}

bool python_is_on(const Project *project)
{
    return has_word(project->with, "python");
}

const char *python_package(const Project *project)
{
    const char *name = lower(identifier(project->name));
    Strings taken = keywords_and(ini_words(choice_ini("with", "python"), "python", "modules"));
    return contains(taken, name) ? format("%s_cuda", name) : name;
}

const char *python_distribution(const Project *project)
{
    return join(split(python_package(project), "_"), "-");
}

const char *python_function(const char *kernel)
{
    Strings taken = keywords_and(ini_words(layer_ini("binding"), "names", "functions"));
    return contains(taken, kernel) ? format("%s_", kernel) : kernel;
}

Strings python_taken_parameters(void)
{
    return keywords_and(ini_words(layer_ini("binding"), "names", "parameters"));
}
