#include "commands/add_kernel.h"

#include "model/choice.h"
#include "plan/kernel_search.h"

static const Kernel *kept(Kernel kernel)
{
    Kernel *copy = allocate(1, sizeof *copy);
    *copy = kernel;
    return copy;
}

static const char *usual_spelling(const char *typed)
{
    static const struct {
        const char *type, *aliases;
    } table[] = {
        {"float", "float32 f32 fp32 single"},
        {"double", "float64 f64 fp64"},
        {"int", "int32 int32_t i32 integer"},
        {"unsigned char", "byte bytes uchar uint8 uint8_t u8"},
    };
    const char *type = join(split(lower(typed), WHITESPACE), " ");
    for (size_t i = 0; i < COUNT(table); i++)
        if (contains(split(table[i].aliases, " "), type))
            return table[i].type;
    return type;
}

static const char *parse_type(const char *pattern, const char *typed)
{
    Strings types = kernel_types(pattern);
    if (!typed)
        return types.items[0];
    const char *type = usual_spelling(typed);
    if (!contains(types, type))
        fail_at(COMMAND_LINE,
                format("%sChoose from: %s. For any other, give a signature with --args.",
                       did_you_mean(type, types), join(types, ", ")),
                "'%s' is not a choice for the type of %s", typed, pattern);
    return type;
}

static void check_only_args(const Arguments *arguments)
{
    const char *pattern = option_value(arguments, "pattern");
    if (option_value(arguments, "type"))
        fail_at(COMMAND_LINE, "Leave out --type: the signature gives each type.",
                "--type cannot go with --args");
    /* A kernel from a signature has that form already. */
    if (pattern && !equal(choice_parse("pattern", pattern, COMMAND_LINE), "simple"))
        fail_at(COMMAND_LINE, "Leave out one: a pattern has a signature of its own.",
                "--pattern=%s cannot go with --args", pattern);
}

void add_choose_kernel(const Arguments *arguments, Addition *addition)
{
    const char *signature = option_value(arguments, "args");
    if (signature) {
        check_only_args(arguments);
        addition->kernel = kept(kernel_from_signature(signature, COMMAND_LINE));
        PUSH(&addition->layers, "signature");
        return;
    }
    const char *typed = text_or(option_value(arguments, "pattern"), "map");
    const char *pattern = choice_parse("pattern", typed, COMMAND_LINE);
    const char *type = parse_type(pattern, option_value(arguments, "type"));
    addition->kernel = kept(kernel_from_pattern(pattern, type));
    PUSH(&addition->layers, format("pattern/%s", pattern));
}

void add_find_kernel(const Arguments *arguments, const char *root, const Project *project,
                     Addition *addition)
{
    FoundKernel found =
        kernel_search(root, project, addition->item, option_value(arguments, "args"), "bench");
    addition->kernel = kept(found.kernel);
    addition->kernel_header = found.header;
}

void add_note_if_serial(const Kernel *kernel)
{
    const Formula *formula = kernel->formula;
    if (formula && formula_has_fixed_threads(formula) && formula->summand.count)
        note("there is a thread for each element of %s, so few run, and each loops over the input. "
             "For speed, start from --pattern=reduce or --pattern=histogram",
             array_shape(formula->result));
}
