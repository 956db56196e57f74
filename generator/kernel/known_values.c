/* The inputs are whole numbers below 10, so every type computes the formula exactly, and one
 * evaluation in size_t serves for all. */
#include "kernel/known_values.h"

enum { MOST_INPUTS = 108, MOST_RESULTS = 12 };

typedef struct {
    const Signature *signature;
    const Formula *formula;
    SizeValues sizes;
    size_t indices[MOST_INDICES + 1]; /* that of NO_INDEX stays 0 */
    size_t sum;
} Evaluation;

static size_t place_in(Parameters parameters, const Parameter *parameter)
{
    size_t place = 0;
    while (parameters.items[place] != parameter)
        place++;
    return place;
}

static size_t listed_length(const Parameter *array, SizeValues sizes, size_t most)
{
    double length = array_length(array, sizes);
    return length < (double)most ? (size_t)length : most;
}

static size_t scalar_value(const Signature *signature, const Parameter *scalar)
{
    if (scalar->type.family == FAMILY_BOOL)
        return 1;
    return 2 + place_in(signature->scalars, scalar) % 8;
}

static size_t element_value(const Signature *signature, const Parameter *array, size_t offset)
{
    if (!array->is_read || offset >= MOST_INPUTS)
        return 0;
    size_t value = 1 + (3 * place_in(signature->arrays, array) + offset) % 9;
    return array->type.family == FAMILY_BOOL ? value % 2 : value;
}

static size_t operand_value(const Evaluation *state, const Operand *operand)
{
    const Parameter *parameter = operand->parameter;
    switch (operand->kind) {
    case OPERAND_NUMBER:
        return operand->number;
    case OPERAND_SCALAR:
        return scalar_value(state->signature, parameter);
    case OPERAND_INDEX:
        return state->indices[0];
    case OPERAND_SUM:
        return state->sum;
    case OPERAND_ELEMENT:
        break;
    }
    size_t offset = 0;
    for (size_t i = 0; i < parameter->rank; i++) {
        offset *= (size_t)extent_value(&parameter->extents[i], state->sizes);
        offset += state->indices[operand->indices[i]];
    }
    return element_value(state->signature, parameter, offset);
}

static size_t terms_value(const Evaluation *state, Terms terms)
{
    size_t total = 0;
    EACH (Product, product, terms) {
        size_t value = 1;
        EACH (Operand, operand, *product)
            value *= operand_value(state, operand);
        total += value;
    }
    return total;
}

/* Counts the indices from `first` to `end` up by one. Returns false when they come round to 0. */
static bool advance(Evaluation *state, size_t first, size_t end)
{
    for (size_t index = end; index > first; index--) {
        size_t *value = &state->indices[index - 1];
        if (++*value < (size_t)extent_value(&state->formula->extents[index - 1], state->sizes))
            return true;
        *value = 0;
    }
    return false;
}

static const char *literal(size_t value, CType type)
{
    if (type.family == FAMILY_BOOL)
        return value % 2 ? "true" : "false";
    if (type.family == FAMILY_NARROW && value > type.safe_limit)
        return format("(%s)%zu", type.spelling, value);
    return format("%zu", value);
}

static void evaluate(Evaluation *state, Strings *results)
{
    const Formula *formula = state->formula;
    size_t rank = formula->result->rank;
    for (size_t left = listed_length(formula->result, state->sizes, MOST_RESULTS); left > 0;
         left--) {
        state->sum = 0;
        do
            state->sum += terms_value(state, formula->summand);
        while (advance(state, rank, formula->index_count));
        EACH (Assignment, assignment, formula->assignments) {
            const Parameter *array = assignment->target.parameter;
            size_t value = terms_value(state, assignment->terms);
            PUSH(&results[array->position], literal(value, array->type));
        }
        advance(state, 0, rank);
    }
}

/* Neighbours differ, so that mixing up two sizes shows; unless an array would then be too long. */
static SizeValues small_sizes(const Signature *signature)
{
    size_t *values = allocate(signature->all.count, sizeof *values);
    size_t count = signature->sizes.count;
    for (size_t i = 0; i < count; i++)
        values[signature->sizes.items[i]->position] = 2 + (count - i) % 2;
    EACH (ParameterPointer, array, signature->arrays)
        if (array_length(*array, values) > LARGEST_FIXED_SIZE)
            EACH (ParameterPointer, size, signature->sizes)
                values[(*size)->position] = 1;
    return values;
}

KnownValues known_values_of(const Signature *signature, const Formula *formula)
{
    KnownValues known = {small_sizes(signature), allocate(signature->all.count, sizeof(Strings)),
                         allocate(signature->all.count, sizeof(Strings))};
    evaluate(&(Evaluation){.signature = signature, .formula = formula, .sizes = known.sizes},
             known.results);
    EACH (ParameterPointer, each, signature->scalars)
        PUSH(&known.inputs[(*each)->position],
             literal(scalar_value(signature, *each), (*each)->type));
    EACH (ParameterPointer, each, signature->arrays) {
        Strings values = {0};
        for (size_t i = 0; i < listed_length(*each, known.sizes, MOST_INPUTS); i++)
            PUSH(&values, literal(element_value(signature, *each, i), (*each)->type));
        if ((*each)->is_read)
            known.inputs[(*each)->position] = values;
        /* What the formula does not assign keeps its values, or is cleared. */
        if ((*each)->is_written && !known.results[(*each)->position].count)
            known.results[(*each)->position] =
                (Strings){values.items, listed_length(*each, known.sizes, MOST_RESULTS)};
    }
    return known;
}
