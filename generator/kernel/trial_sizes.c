/* All the sizes grow together, until an array or the formula's work would pass a budget. */
#include "kernel/trial_sizes.h"

#include <string.h>

enum { FILTER_SIZE = 5 };

typedef struct {
    double elements; /* of one array */
    double work; /* steps of all threads together */
    double steps; /* of one thread */
    size_t spread; /* between one size and the next */
} Budget;

static bool has_size(const Parameter *array, const Parameter *size)
{
    return extents_have_size(array->extents, array->rank, size);
}

static bool share_a_size(const Signature *signature, const Parameter *array, const Parameter *other)
{
    EACH (ParameterPointer, size, signature->sizes)
        if (has_size(array, *size) && has_size(other, *size))
            return true;
    return false;
}

/* As the k of weights[k], beside in[n] and out[n]: the data has its own sizes, so this is small. */
static bool is_filter_size(const Signature *signature, const Formula *formula,
                           const Parameter *size)
{
    bool has_data = false;
    EACH (ParameterPointer, array, signature->arrays) {
        if (!share_a_size(signature, *array, formula->result))
            continue;
        if (has_size(*array, size))
            return false;
        if ((*array)->is_read)
            has_data = true;
    }
    return has_data;
}

static SizeValues sizes_from(const Signature *signature, const Formula *formula, size_t side,
                             size_t spread)
{
    size_t *values = allocate(signature->all.count, sizeof *values);
    for (size_t i = 0; i < signature->sizes.count; i++) {
        const Parameter *size = signature->sizes.items[i];
        size_t value = side + i * spread;
        if (value > FILTER_SIZE && is_filter_size(signature, formula, size))
            value = FILTER_SIZE;
        if (value > size->type.safe_limit)
            value = size->type.safe_limit;
        values[size->position] = value;
    }
    return values;
}

static bool fits(const Signature *signature, const Formula *formula, SizeValues sizes,
                 Budget budget)
{
    EACH (ParameterPointer, array, signature->arrays)
        if (array_length(*array, sizes) > budget.elements)
            return false;
    if (!formula)
        return true;
    double steps = 1;
    for (size_t i = formula->result->rank; i < formula->index_count; i++)
        steps *= extent_value(&formula->extents[i], sizes);
    return steps <= budget.steps && steps * array_length(formula->result, sizes) <= budget.work;
}

/* The side is a power of two; or with a spread, one more. */
static SizeValues largest_within(const Signature *signature, const Formula *formula, Budget budget)
{
    SizeValues best = sizes_from(signature, formula, 1, 0);
    for (size_t power = 2; (double)power <= budget.elements; power *= 2) {
        size_t side = budget.spread ? power + 1 : power;
        SizeValues sizes = sizes_from(signature, formula, side, budget.spread);
        if (!fits(signature, formula, sizes, budget))
            break;
        best = sizes;
    }
    return best;
}

static void add_case(SizeCases *cases, const Signature *signature, SizeValues sizes)
{
    EACH (SizeValues, other, *cases)
        if (memcmp(*other, sizes, signature->all.count * sizeof *sizes) == 0)
            return;
    PUSH(cases, sizes);
}

SizeCases trial_sizes_for_test(const Signature *signature, const Formula *formula)
{
    static const Budget budgets[] = {{2e3, 2e4, 2e3, 2}, {2e5, 1e6, 2e4, 2}};
    SizeCases cases = {0};
    add_case(&cases, signature, sizes_from(signature, formula, 0, 0));
    add_case(&cases, signature, sizes_from(signature, formula, 1, 0));
    for (size_t i = 0; i < COUNT(budgets); i++)
        add_case(&cases, signature, largest_within(signature, formula, budgets[i]));
    return cases;
}

SizeValues trial_sizes_for_bench(const Signature *signature, const Formula *formula)
{
    return largest_within(signature, formula, (Budget){7e7, 1e10, 2e6, 0});
}

bool trial_sizes_are_quick(const Signature *signature, const Formula *formula, SizeValues sizes)
{
    return fits(signature, formula, sizes, (Budget){.elements = 2e4, .work = 1e7, .steps = 1e4});
}
