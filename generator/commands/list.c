#include "base/screen.h"
#include "commands/commands.h"
#include "model/catalog.h"
#include "model/choice.h"
#include "stages/mistake.h"

static const struct {
    const char *group, *title;
} groups[] = {
    {"build", "Build systems (--build)"},
    {"lang", "Languages (--lang)"},
    {"kind", "Kinds (--kind)"},
    {"with", "Extra parts (--with)"},
    {"libs", "Libraries (--libs)"},
    {"license", "Licences (--license)"},
    {"pattern", "Kernel patterns (gvgen add kernel NAME --pattern)"},
    {"sample", "Samples (gvgen add sample)"},
};

int command_list(const Arguments *arguments)
{
    options_limit_operands(arguments, "list", 0);
    for (size_t i = 0; i < COUNT(groups); i++) {
        printf("%s\n", styled(stdout, BOLD, groups[i].title));
        Strings names = layer_names(groups[i].group);
        EACH (String, name, names)
            screen_paragraph(format("  %-15s ", *name), choice_summary(groups[i].group, *name));
        putchar('\n');
    }
    printf("%s\n", styled(stdout, BOLD, "Mistakes (gvgen stages --break)"));
    for (const Mistake *mistake = mistakes; mistake->name; mistake++)
        printf("  %-15s %s\n", mistake->name, mistake->summary);
    return 0;
}
