/* A line on the terminal while kernels run, once they have taken a second in all. */
#ifndef GVGEN_EMULATOR_PROGRESS_H
#define GVGEN_EMULATOR_PROGRESS_H

void progress_begin(void);
void progress_tick(void);
void progress_end(void);
/* Before anything else is printed. */
void progress_hide(void);

#endif
