/* Each assignment computes in its target's type, or in int where C would widen that. An operand of
 * another type is cast, so the code is clean under -Wconversion, and an integer result cannot
 * depend on how a float was rounded. */
#include "kernel/formula_code.h"

typedef struct {
    const Formula *formula;
    const char *index_names[MOST_INDICES];
    CodeLines lines;
    int depth;
} Writer;

static bool names_a_size(const Formula *formula, const char *name)
{
    for (size_t i = 0; i < formula->index_count; i++)
        for (size_t k = 0; k < formula->extents[i].size_count; k++)
            if (equal(formula->extents[i].sizes[k]->name, name))
                return true;
    return false;
}

static Writer writer_for(const Formula *formula)
{
    static const char *const by_rank[][MOST_DIMENSIONS] = {
        {"i"}, {"row", "col"}, {"layer", "row", "col"}};
    Writer writer = {.formula = formula};
    size_t rank = formula->result->rank, named = 0;
    for (; named < rank; named++)
        writer.index_names[named] = by_rank[rank - 1][named];
    /* The last three serve in any case, since kernel/names.c would part them from a size. */
    for (const char *letter = "jkpqrstuv"; named < formula->index_count; letter++)
        if (*letter >= 't' || !names_a_size(formula, substring(letter, 1)))
            writer.index_names[named++] = substring(letter, 1);
    return writer;
}

static void add_line(Writer *writer, const char *text, bool is_marked)
{
    PUSH(&writer->lines, (CodeLine){format("%*s%s", 4 * writer->depth, "", text), is_marked});
}

/* Such as (layer * rows + row) * cols + col. */
static const char *offset_code(const Writer *writer, const Operand *element)
{
    const char *offset = NULL;
    bool is_sum = false;
    for (size_t i = 0; i < element->parameter->rank; i++) {
        if (is_sum)
            offset = format("(%s)", offset);
        if (offset)
            offset = format("%s * %s", offset, extent_code(&element->parameter->extents[i]));
        is_sum = offset && element->indices[i] != NO_INDEX;
        if (is_sum)
            offset = format("%s + %s", offset, writer->index_names[element->indices[i]]);
        else if (element->indices[i] != NO_INDEX)
            offset = writer->index_names[element->indices[i]];
    }
    return text_or(offset, "0");
}

static const char *element_code(const Writer *writer, const Operand *element)
{
    return format("%s[%s]", element->parameter->code_name, offset_code(writer, element));
}

static CType widened(CType type)
{
    if (type.family == FAMILY_BOOL || type.family == FAMILY_NARROW)
        return c_type_named("int");
    return type;
}

static const char *converted(const char *code, CType from, CType to)
{
    if (equal(widened(from).id, to.id))
        return code;
    return format("(%s)%s", to.spelling, code);
}

static const char *operand_code(const Writer *writer, const Operand *operand, CType type)
{
    switch (operand->kind) {
    case OPERAND_NUMBER:
        return format("%zu", operand->number);
    case OPERAND_SCALAR:
        return converted(operand->parameter->code_name, operand->parameter->type, type);
    case OPERAND_ELEMENT:
        return converted(element_code(writer, operand), operand->parameter->type, type);
    case OPERAND_INDEX:
        return converted(writer->index_names[0], c_type_named("size_t"), type);
    case OPERAND_SUM:
        break;
    }
    return "sum";
}

static const char *terms_code(const Writer *writer, Terms terms, CType type)
{
    Strings products = {0};
    EACH (Product, product, terms) {
        Strings factors = {0};
        EACH (Operand, operand, *product)
            PUSH(&factors, operand_code(writer, operand, type));
        PUSH(&products, join(factors, " * "));
    }
    return join(products, " + ");
}

static const char *loop_code(const Writer *writer, size_t index)
{
    const char *name = writer->index_names[index];
    return format("for (size_t %s = 0; %s < %s; %s++)", name, name,
                  extent_code(&writer->formula->extents[index]), name);
}

static void write_sum(Writer *writer)
{
    const Formula *formula = writer->formula;
    CType type = widened(formula->result->type);
    int depth = writer->depth;
    add_line(writer, format("%s sum = 0;", type.spelling), false);
    for (size_t index = formula->result->rank; index < formula->index_count; index++) {
        add_line(writer, loop_code(writer, index), false);
        writer->depth++;
    }
    add_line(writer, format("sum += %s;", terms_code(writer, formula->summand, type)), true);
    writer->depth = depth;
}

static bool only_copies(const Assignment *assignment)
{
    if (assignment->terms.count > 1 || assignment->terms.items[0].count > 1)
        return false;
    const Parameter *source = assignment->terms.items[0].items[0].parameter;
    return source && equal(source->type.id, assignment->target.parameter->type.id);
}

static void write_assignment(Writer *writer, const Assignment *assignment)
{
    CType type = assignment->target.parameter->type;
    const char *value = terms_code(writer, assignment->terms, widened(type));
    bool only_stores_sum = equal(value, "sum");
    if (type.family == FAMILY_BOOL && !only_copies(assignment))
        value = format("(%s) %% 2 == 1", value);
    if (type.family == FAMILY_NARROW && !only_copies(assignment))
        value = format("(%s)(%s)", type.spelling, value);
    add_line(writer, format("%s = %s;", element_code(writer, &assignment->target), value),
             !only_stores_sum);
}

static void write_statements(Writer *writer)
{
    if (writer->formula->summand.count)
        write_sum(writer);
    EACH (Assignment, assignment, writer->formula->assignments)
        write_assignment(writer, assignment);
}

const char *formula_thread_name(const Formula *formula)
{
    return formula->result->rank == 1 ? "i" : "thread";
}

/* Neighbouring threads get neighbouring elements, so the last index changes fastest. */
static void write_coordinates(Writer *writer)
{
    const Formula *formula = writer->formula;
    size_t rank = formula->result->rank;
    for (size_t index = 0; index < rank; index++) {
        const char *value = formula_thread_name(formula);
        for (size_t later = rank - 1; later > index; later--)
            value = format("%s / %s", value, extent_divisor(&formula->extents[later]));
        if (index > 0)
            value = format("%s %% %s", value, extent_divisor(&formula->extents[index]));
        add_line(writer, format("size_t %s = %s;", writer->index_names[index], value), false);
    }
}

CodeLines formula_kernel_lines(const Formula *formula)
{
    Writer writer = writer_for(formula);
    if (formula->result->rank > 1)
        write_coordinates(&writer);
    write_statements(&writer);
    return writer.lines;
}

CodeLines formula_cpu_lines(const Formula *formula)
{
    Writer writer = writer_for(formula);
    for (size_t index = 0; index < formula->result->rank; index++) {
        add_line(&writer, format("%s {", loop_code(&writer, index)), false);
        writer.depth++;
    }
    write_statements(&writer);
    while (writer.depth > 0) {
        writer.depth--;
        add_line(&writer, "}", false);
    }
    return writer.lines;
}
