#include "commands/manual.h"

#include "base/embedded.h"
#include "base/version.h"
#include "commands/commands.h"
#include "emulate/findings.h"
#include "kernel/kernel.h"
#include "model/catalog.h"
#include "plan/addition.h"
#include "plan/removal.h"
#include "stages/mistake.h"
#include "template/mustache.h"

static Strings manual_forms(void)
{
    return STRINGS("man", "bash", "zsh", "fish");
}

static Strings mistake_names(void)
{
    Strings names = {0};
    for (const Mistake *mistake = mistakes; mistake->name; mistake++)
        PUSH(&names, mistake->name);
    return names;
}

/* Most options take the names of the folders in templates/NAME. */
static Strings choices_of(const Option *option)
{
    if (!option->value)
        return (Strings){0};
    if (equal(option->name, "as"))
        return manual_forms();
    if (equal(option->name, "vcs"))
        return split(option->value, "|");
    if (equal(option->name, "break"))
        return mistake_names();
    if (equal(option->name, "type"))
        return kernel_types("map");
    if (equal(option->name, "ignore"))
        return finding_kinds();
    return layer_names(option->name);
}

static Value *describe_option(const Option *option)
{
    Value *record = value_record();
    value_set_text(record, "name", option->name);
    value_set_text(record, "usage", option_usage(option));
    value_set_text(record, "help", option->help);
    value_set_text(record, "value", text_or(option->value, ""));
    value_set_text(record, "choices", join(choices_of(option), " "));
    value_set_flag(record, "negatable", is_setting_switch(option));
    return record;
}

static void add_operands(Value *list, const char *after, Strings choices)
{
    Value *record = value_record();
    value_set_text(record, "after", after);
    value_set_text(record, "choices", join(choices, " "));
    value_append(list, record);
}

static Value *describe_command(const Subcommand *command)
{
    Value *described = value_list();
    Options options = options_of(command->name);
    EACH (Option, option, options)
        value_append(described, describe_option(option));
    Value *operands = value_list();
    if (command->run == command_add) {
        add_operands(operands, "add", addition_kinds());
        add_operands(operands, "sample", layer_names("sample"));
    }
    if (command->run == command_remove) {
        add_operands(operands, "remove", removal_kinds());
        add_operands(operands, "sample", layer_names("sample"));
    }
    if (command->run == command_help)
        add_operands(operands, "help", subcommand_names());
    Value *record = value_record();
    value_set_text(record, "name", command->name);
    value_set_text(record, "command", command->name); /* an option's own name hides the other */
    value_set_text(record, "operands", command->operands);
    value_set_text(record, "summary", command->summary);
    value_set_text(record, "examples", command->examples);
    value_set(record, "options", described);
    value_set(record, "operand_choices", operands);
    return record;
}

const char *manual_render(const char *form)
{
    if (!contains(manual_forms(), lower(form)))
        fail_at(COMMAND_LINE, format("Choose from: %s.", join(manual_forms(), ", ")),
                "'%s' is not a choice for --as", form);
    Value *commands = value_list();
    for (const Subcommand *command = subcommands; command->name; command++)
        value_append(commands, describe_command(command));
    Value *data = value_record();
    value_set_text(data, "version", GVGEN_VERSION);
    value_set(data, "commands", commands);
    const char *file = format("generator/data/manual/%s.mustache", lower(form));
    Buffer text = mustache_render(file, embedded_text(file), data, (Partials){0});
    return buffer_string(&text);
}
