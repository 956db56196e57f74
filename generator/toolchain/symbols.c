#include "toolchain/symbols.h"

#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "base/process.h"
#include "base/report.h"

static Outcome run_nm(const char *option, const char *file)
{
    return process_run((Command){STRINGS("nm", "-P", option, path_argument(file)),
                                 .environment = STRINGS("LC_ALL=C")});
}

static Symbols parse(const Outcome *outcome)
{
    Symbols symbols = {0};
    Strings lines = split_lines(buffer_string(&outcome->out));
    EACH (String, line, lines) {
        const char *type = strchr(*line, ' ');
        if (type && type[1] && (!type[2] || type[2] == ' '))
            PUSH(&symbols, (Symbol){substring(*line, strcspn(*line, "@ ")), type[1]});
    }
    return symbols;
}

Symbols symbols_read(const char *object)
{
    Outcome outcome = run_nm("-g", object);
    if (outcome.status != 0)
        fail("Install binutils, which has nm.", "cannot list the symbols of '%s': %s", object,
             process_messages(&outcome));
    return parse(&outcome);
}

Symbols symbols_exported(const char *library)
{
    Outcome outcome = run_nm("-D", library);
    return parse(&outcome);
}

bool symbol_is_needed(const Symbol *symbol)
{
    return symbol->type == 'U' && !equal(symbol->name, "_GLOBAL_OFFSET_TABLE_");
}

bool symbol_is_defined(const Symbol *symbol)
{
    return !is_one_of(symbol->type, "Uwv");
}

bool symbols_define(Symbols symbols, const char *name)
{
    EACH (Symbol, symbol, symbols)
        if (symbol_is_defined(symbol) && equal(symbol->name, name))
            return true;
    return false;
}

bool symbols_need(Symbols symbols, const char *name)
{
    EACH (Symbol, symbol, symbols)
        if (symbol_is_needed(symbol) && equal(symbol->name, name))
            return true;
    return false;
}

Strings symbols_demangle(Strings names)
{
    enum { AT_A_TIME = 200 }; /* keeps the command line within the system's limit */
    Strings plain = {0};
    for (size_t done = 0; done < names.count; done += AT_A_TIME) {
        Strings some = {names.items + done,
                        names.count - done < AT_A_TIME ? names.count - done : AT_A_TIME};
        Strings command = STRINGS("c++filt", "--");
        push_all(&command, some);
        Outcome outcome = process_run((Command){.arguments = command});
        Strings lines = split_lines(buffer_string(&outcome.out));
        push_all(&plain, lines.count == some.count ? lines : some);
    }
    return plain;
}

const char *symbol_function_name(const char *mangled)
{
    if (!starts_with(mangled, "_Z") || !is_digit(mangled[2]))
        return NULL;
    char *name;
    size_t length = strtoul(mangled + 2, &name, 10);
    return length < strlen(name) ? substring(name, length) : NULL;
}
