#include <string.h>

#include "base/screen.h"
#include "commands/commands.h"
#include "commands/manual.h"

void help_overview(FILE *stream)
{
    fprintf(stream, "gvgen writes mixed C/CUDA projects for Make, CMake or Autotools.\n\n");
    fprintf(stream, "%s gvgen COMMAND [OPTIONS]\n       gvgen --version\n\n%s\n",
            styled(stream, BOLD, "Usage:"), styled(stream, BOLD, "Commands:"));
    for (const Subcommand *command = subcommands; command->name; command++)
        fprintf(stream, "  %-8s %s\n", command->name, command->summary);
    fprintf(stream, "\nStart with 'gvgen new myproj'. 'gvgen help COMMAND' shows the options.\n");
}

void help_for(const Subcommand *command)
{
    Options options = options_of(command->name);
    printf("%s.\n\n%s gvgen %s", command->summary, styled(stdout, BOLD, "Usage:"), command->name);
    /* Nothing after -- is an option. */
    const char *passed_on = text_or(strstr(command->operands, " [-- "), "");
    if (*command->operands)
        printf(" %.*s", (int)(strlen(command->operands) - strlen(passed_on)), command->operands);
    if (options.count)
        printf(" [OPTIONS]%s\n\n%s", passed_on, styled(stdout, BOLD, "Options:"));
    putchar('\n');
    EACH (Option, option, options)
        screen_paragraph(format("  %-24s ", option_usage(option)), option->help);
    Strings examples = split_lines(command->examples);
    if (examples.count)
        printf("\n%s\n  %s\n", styled(stdout, BOLD, "Examples:"), join(examples, "\n  "));
}

int command_help(const Arguments *arguments)
{
    options_limit_operands(arguments, "help", 1);
    if (option_value(arguments, "as"))
        fputs(manual_render(option_value(arguments, "as")), stdout);
    else if (arguments->operands.count)
        help_for(subcommand_find(arguments->operands.items[0]));
    else
        help_overview(stdout);
    return 0;
}
