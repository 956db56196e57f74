// A table with a row for each expression and a column for each thread, which the host prints.
// Each NAME.expected is what NAME.cu printed on an H200, built by nvcc 13.0 with -arch=sm_80.
#pragma once

#include <stdio.h>

enum { MOST_ROWS = 320, MOST_COLUMNS = 160, MOST_SHOWN = 16 };
enum Format { ABSENT, DECIMAL, HEXADECIMAL, FIVE_DIGITS, THREE_DIGITS, EVERY_BIT };

struct Cell {
    Format format;
    long long integer;
    double real;
};

struct Row {
    int claimed;
    char label[120];
    Cell cells[MOST_COLUMNS];
};

__device__ Row table[MOST_ROWS];

__device__ unsigned rank_in_block()
{
    return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}

__device__ __noinline__ void record(int index, const char *label, Format format, long long integer,
                                    double real)
{
    Row *row = &table[index];
    if (atomicExch(&row->claimed, 1) == 0) {
        for (unsigned i = 0; label[i] && i + 1 < sizeof row->label; i++)
            row->label[i] = label[i];
    }
    unsigned block = blockIdx.x + gridDim.x * blockIdx.y;
    unsigned column = block * blockDim.x * blockDim.y * blockDim.z + rank_in_block();
    row->cells[column] = Cell{format, integer, real};
}

#define INTEGER(...) record(__COUNTER__, #__VA_ARGS__, DECIMAL, (long long)(__VA_ARGS__), 0)
#define BITS(...) record(__COUNTER__, #__VA_ARGS__, HEXADECIMAL, (long long)(__VA_ARGS__), 0)
#define REAL(...) record(__COUNTER__, #__VA_ARGS__, FIVE_DIGITS, 0, (__VA_ARGS__))
#define ROUGH(...) record(__COUNTER__, #__VA_ARGS__, THREE_DIGITS, 0, (__VA_ARGS__))
#define EXACT(...) record(__COUNTER__, #__VA_ARGS__, EVERY_BIT, 0, (__VA_ARGS__))

static void write_cell(char *text, size_t size, const Cell &cell)
{
    if (cell.format == DECIMAL)
        snprintf(text, size, "%lld", cell.integer);
    else if (cell.format == HEXADECIMAL)
        snprintf(text, size, "%llx", cell.integer);
    else if (isnan(cell.real))
        snprintf(text, size, "nan");
    else if (cell.format == FIVE_DIGITS)
        snprintf(text, size, "%.5g", cell.real);
    else if (cell.format == THREE_DIGITS)
        snprintf(text, size, "%.3g", cell.real);
    else
        snprintf(text, size, "%a", cell.real);
}

// A long row is shown as every eleventh cell, and then a hash of them all.
static void print_row(const Row &row)
{
    int count = 0;
    for (const Cell &cell : row.cells)
        count += cell.format != ABSENT;
    printf("%s:", row.label);
    int seen = 0;
    unsigned hash = 0;
    for (const Cell &cell : row.cells) {
        if (cell.format == ABSENT)
            continue;
        char text[40];
        write_cell(text, sizeof text, cell);
        for (const char *c = text; *c; c++)
            hash = hash * 31 + (unsigned)*c;
        if (count <= MOST_SHOWN || seen++ % 11 == 0)
            printf(" %s", text);
    }
    if (count > MOST_SHOWN)
        printf(" (%d, %08x)", count, hash);
    printf("\n");
}

static int print_table()
{
    static Row rows[MOST_ROWS];
    cudaError_t error = cudaGetLastError();
    if (error == cudaSuccess)
        error = cudaMemcpyFromSymbol(rows, table, sizeof rows);
    if (error != cudaSuccess) {
        printf("%s\n", cudaGetErrorName(error));
        return 1;
    }
    for (const Row &row : rows) {
        if (row.claimed)
            print_row(row);
    }
    return 0;
}
