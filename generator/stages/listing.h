/* The part of each intermediate file that comes from the user's own code. */
#ifndef GVGEN_LISTING_H
#define GVGEN_LISTING_H

#include "stages/build.h"

typedef struct {
    const char *text;
    size_t source_line; /* in the unit's source file; 0 if it comes from no one line of it */
    bool is_remark; /* gvgen's words, such as a count of the lines left out */
} Line;

typedef LIST(Line) Listing;

Listing listing_of_source(const Unit *unit);
Listing listing_of_step(const Build *build, const Unit *unit, const Step *step);

#endif
