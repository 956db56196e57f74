#include "toolchain/pkg_config.h"

#include "base/process.h"
#include "toolchain/compiler.h"

const char *pkg_config_program(void)
{
    return environment_words("PKG_CONFIG", "pkg-config").items[0];
}

static Outcome ask(const char *option, const char *name)
{
    Strings command = environment_words("PKG_CONFIG", "pkg-config");
    push_all(&command, STRINGS("--short-errors", option, name));
    return process_run((Command){command, .patience = PATIENCE_TO_ANSWER});
}

Package pkg_config_ask(const char *name)
{
    if (!process_find(pkg_config_program()))
        return (Package){.problem = format("%s was not found", pkg_config_program())};
    Outcome cflags = ask("--cflags", name);
    if (cflags.status != 0) {
        const char *said = join(split(process_messages(&cflags), WHITESPACE), " ");
        return (Package){.problem =
                             format("pkg-config cannot find %s: %s", name, shorten(said, 200))};
    }
    Outcome libs = ask("--libs", name);
    Outcome version = ask("--modversion", name);
    return (Package){NULL, trim(buffer_string(&version.out)),
                     shell_split(buffer_string(&cflags.out)),
                     shell_split(buffer_string(&libs.out))};
}
