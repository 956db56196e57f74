/* One side of a copy or a fill, in three dimensions. A plain range is a box of one row. */
#ifndef GVGEN_API_BOXES_H
#define GVGEN_API_BOXES_H

#include "pointers.h"

typedef struct {
    Rows rows; /* of the first layer */
    size_t layer_pitch;
    Region *region;
} Box;

bool extent_is_empty(struct cudaExtent extent);
/* Fails with `error` if the rows or the layers would overlap. */
cudaError_t need_pitches(Call *call, const Use *use, struct cudaPitchedPtr memory,
                         struct cudaExtent extent, cudaError_t error);
/* Fails unless the host may name the memory, and the box lies within it. The extent is not empty.
 */
Box need_box(Call *call, const Use *use, struct cudaPitchedPtr memory, struct cudaPos corner,
             struct cudaExtent extent);
Rows box_layer(Box box, size_t layer);

#endif
