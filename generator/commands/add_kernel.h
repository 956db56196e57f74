/* The options of gvgen add that describe a kernel: --args, --pattern and --type. */
#ifndef GVGEN_ADD_KERNEL_H
#define GVGEN_ADD_KERNEL_H

#include "commands/options.h"
#include "plan/addition.h"

/* Gives the addition the kernel that is to be written, and its layers. */
void add_choose_kernel(const Arguments *arguments, Addition *addition);
/* Gives a bench the project's kernel that it is to time. */
void add_find_kernel(const Arguments *arguments, const char *root, const Project *project,
                     Addition *addition);
/* Says so if a few threads would each loop over a whole array. */
void add_note_if_serial(const Kernel *kernel);

#endif
