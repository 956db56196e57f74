/* Chooses a formula that uses the parameters as their shapes suggest, and stays in bounds at any
 * sizes. Each of the result's dimensions has an index. An input's dimension takes the index of the
 * same size, or else a new one that is summed over. So these signatures give:
 *
 *     alpha, x[n], y[n]                    y[i] = alpha * x[i] + y[i]
 *     a[rows][cols], out t[cols][rows]     a transpose
 *     a[m][k], b[k][n], out c[m][n]        a matrix product
 *
 * The scalars multiply the terms in turn, and those left over are added. */
#include "kernel/formula.h"

#include <string.h>

enum { MOST_SMALL_STEPS = 10000 };

typedef LIST(Operand) Operands;

static Operand number(size_t value)
{
    return (Operand){.kind = OPERAND_NUMBER, .number = value};
}

static Product product_of(Operand operand)
{
    Product product = {0};
    PUSH(&product, operand);
    return product;
}

static Product times(Operand factor, Operand operand)
{
    Product product = product_of(factor);
    PUSH(&product, operand);
    return product;
}

/* An index below n serves for [n + 1] and [2 * n] too. */
static bool serves(const Extent *index, const Extent *extent)
{
    if (!extents_share_sizes(index, extent))
        return false;
    if (!extent->size_count)
        return index->factor == extent->factor;
    return index->factor <= extent->factor && index->offset <= extent->offset;
}

static bool has_shape_of(const Parameter *array, const Parameter *other)
{
    if (array->rank != other->rank)
        return false;
    for (size_t i = 0; i < array->rank; i++) {
        const Extent *ours = &array->extents[i], *theirs = &other->extents[i];
        if (!serves(ours, theirs) || !serves(theirs, ours))
            return false;
    }
    return true;
}

/* Of the loops, if every size were 3. */
static double small_steps(const Formula *formula)
{
    double steps = 1;
    for (size_t index = formula->result->rank; index < formula->index_count; index++) {
        const Extent *extent = &formula->extents[index];
        double length = (double)extent->factor;
        for (size_t i = 0; i < extent->size_count; i++)
            length *= 3;
        steps *= length + (double)extent->offset;
    }
    return steps;
}

/* Prefers one that the element has not used, so that m[n][n] is m[row][col]. */
static size_t find_index(const Formula *formula, const Operand *element, size_t dimension)
{
    size_t found = NO_INDEX;
    for (size_t index = 0; index < formula->index_count; index++) {
        if (!serves(&formula->extents[index], &element->parameter->extents[dimension]))
            continue;
        found = index;
        bool is_used = false;
        for (size_t before = 0; before < dimension; before++)
            if (element->indices[before] == index)
                is_used = true;
        if (!is_used)
            break;
    }
    return found;
}

/* Returns false, and changes nothing, if the array would need a fourth loop, or long ones. */
static bool index_array(Formula *formula, const Parameter *array, Operand *element)
{
    Formula grown = *formula;
    *element = (Operand){.kind = OPERAND_ELEMENT, .parameter = array};
    for (size_t i = 0; i < array->rank; i++) {
        element->indices[i] = find_index(&grown, element, i);
        if (element->indices[i] != NO_INDEX || !array->extents[i].size_count)
            continue;
        if (grown.index_count == grown.result->rank + MOST_DIMENSIONS)
            return false;
        element->indices[i] = grown.index_count;
        grown.extents[grown.index_count++] = array->extents[i];
    }
    if (small_steps(&grown) > MOST_SMALL_STEPS)
        return false;
    *formula = grown;
    return true;
}

static bool has_index_within(const Operand *element, size_t first, size_t end)
{
    for (size_t i = 0; i < element->parameter->rank; i++)
        if (element->indices[i] >= first && element->indices[i] < end)
            return true;
    return false;
}

/* The element of an array in the result's shape that belongs to the thread. */
static Operand own_element(const Parameter *array)
{
    return (Operand){.kind = OPERAND_ELEMENT, .parameter = array, .indices = {0, 1, 2}};
}

typedef struct {
    Operands plain, summed;
    Parameters companions; /* other written arrays of the result's shape */
} Roles;

static Roles assign_roles(Formula *formula, const Signature *signature)
{
    Roles roles = {0};
    EACH (ParameterPointer, each, signature->arrays) {
        Operand element;
        if (*each == formula->result)
            continue;
        if ((*each)->is_written && has_shape_of(*each, formula->result))
            PUSH(&roles.companions, *each);
        else if (!(*each)->is_read)
            PUSH(&formula->cleared, *each);
        else if (!index_array(formula, *each, &element))
            PUSH(&formula->unused, *each);
        else if (has_index_within(&element, formula->result->rank, NO_INDEX))
            PUSH(&roles.summed, element);
        else
            PUSH(&roles.plain, element);
    }
    return roles;
}

/* The first two multiply. A lone filter, which is the same for every thread, takes an input. */
static void build_sum(Formula *formula, Roles *roles)
{
    Operands summed = roles->summed;
    bool is_filter = summed.count == 1 && !has_index_within(summed.items, 0, formula->result->rank);
    if (is_filter && roles->plain.count) {
        PUSH(&formula->summand, times(roles->plain.items[0], summed.items[0]));
        roles->plain = (Operands){roles->plain.items + 1, roles->plain.count - 1};
        return;
    }
    for (size_t i = 0; i < summed.count; i++) {
        if (i == 1)
            PUSH(&formula->summand.items[0], summed.items[i]);
        else
            PUSH(&formula->summand, product_of(summed.items[i]));
    }
}

static Operands values_of(const Formula *formula, const Roles *roles)
{
    Operands values = {0};
    if (formula->summand.count)
        PUSH(&values, (Operand){.kind = OPERAND_SUM});
    EACH (Operand, element, roles->plain)
        PUSH(&values, *element);
    if (formula->result->is_read)
        PUSH(&values, own_element(formula->result));
    if (!values.count)
        PUSH(&values, (Operand){.kind = OPERAND_INDEX});
    return values;
}

/* A copy would pass the test even if the kernel did nothing but copy. */
static bool would_only_copy(const Formula *formula, Operands values)
{
    if (values.count > 1 || values.items[0].kind != OPERAND_ELEMENT)
        return false;
    return has_shape_of(values.items[0].parameter, formula->result);
}

static Terms terms_of(const Formula *formula, Operands values, Parameters scalars)
{
    Terms terms = {0};
    if (!scalars.count && would_only_copy(formula, values)) {
        if (formula->result->type.family == FAMILY_BOOL)
            PUSH(&terms, product_of(values.items[0]));
        else
            PUSH(&terms, times(number(2), values.items[0]));
        PUSH(&terms, product_of(number(1)));
        return terms;
    }
    EACH (Operand, value, values)
        PUSH(&terms, product_of(*value));
    for (size_t i = 0; i < scalars.count; i++) {
        Operand scalar = {.kind = OPERAND_SCALAR, .parameter = scalars.items[i]};
        if (i < values.count)
            terms.items[i] = times(scalar, values.items[i]);
        else
            PUSH(&terms, product_of(scalar));
    }
    return terms;
}

/* None depends on the result, whose last bits can differ between the CPU and the GPU. */
static void assign_companions(Formula *formula, const Roles *roles)
{
    Operand source = {.kind = OPERAND_INDEX};
    if (roles->plain.count)
        source = roles->plain.items[0];
    for (size_t i = 0; i < roles->companions.count; i++) {
        Assignment assignment = {.target = own_element(roles->companions.items[i])};
        PUSH(&assignment.terms, product_of(source));
        if (roles->companions.items[i]->is_read)
            PUSH(&assignment.terms, product_of(assignment.target));
        else
            PUSH(&assignment.terms, product_of(number(i + 1)));
        PUSH(&formula->assignments, assignment);
    }
}

static void find_unused_sizes(Formula *formula, const Signature *signature)
{
    EACH (ParameterPointer, size, signature->sizes) {
        bool is_used = extents_have_size(formula->extents, formula->index_count, *size);
        EACH (ParameterPointer, array, formula->cleared)
            if (extents_have_size((*array)->extents, (*array)->rank, *size))
                is_used = true;
        if (!is_used)
            PUSH(&formula->unused, *size);
    }
}

static const Parameter *first_written(const Signature *signature)
{
    const ParameterPointer *array = signature->arrays.items;
    while (!(*array)->is_written)
        array++;
    return *array;
}

bool formula_has_fixed_threads(const Formula *formula)
{
    for (size_t i = 0; i < formula->result->rank; i++)
        if (formula->extents[i].size_count)
            return false;
    return true;
}

Formula formula_for(const Signature *signature)
{
    const Parameter *result = first_written(signature);
    Formula formula = {.result = result, .index_count = result->rank};
    memcpy(formula.extents, result->extents, sizeof result->extents);
    Roles roles = assign_roles(&formula, signature);
    build_sum(&formula, &roles);
    Terms terms = terms_of(&formula, values_of(&formula, &roles), signature->scalars);
    PUSH(&formula.assignments, (Assignment){own_element(result), terms});
    assign_companions(&formula, &roles);
    find_unused_sizes(&formula, signature);
    return formula;
}
