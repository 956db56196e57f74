/* A GPU's lanes tend to print in step, where ours run one after another. So a warp's texts are
 * held, and put in that order. */
#ifndef GVGEN_EMULATOR_PRINT_ORDER_H
#define GVGEN_EMULATOR_PRINT_ORDER_H

#include <stdio.h>

#include "runtime/worker.h"

/* What one call of printf made. */
typedef struct Text {
    struct Text *next; /* of the same lane */
    uintptr_t caller;
    char *bytes;
    size_t size;
} Text;

typedef struct {
    Text *first[WARP_SIZE], *last[WARP_SIZE];
} WarpTexts;

/* Takes the text, which with its bytes is from malloc. */
void warp_texts_add(WarpTexts *texts, unsigned lane, Text *text);
/* Writes them all, and frees them. */
void warp_texts_write(WarpTexts *texts, FILE *out);

#endif
