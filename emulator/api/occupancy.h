#ifndef GVGEN_API_OCCUPANCY_H
#define GVGEN_API_OCCUPANCY_H

/* For a block too large for its kernel's __launch_bounds__, which are not known before a launch.
 * If the emulator itself advised that size, the fault is not the program's: it is `unsupported`. */
void occupancy_disown(unsigned threads);

#endif
