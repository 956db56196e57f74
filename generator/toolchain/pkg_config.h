/* Asking pkg-config, or $PKG_CONFIG, about a package. */
#ifndef GVGEN_PKG_CONFIG_H
#define GVGEN_PKG_CONFIG_H

#include "base/text.h"

typedef struct {
    const char *problem; /* why it cannot be used; or NULL */
    const char *version;
    Strings cflags, libs;
} Package;

/* The program's name, for messages. */
const char *pkg_config_program(void);
Package pkg_config_ask(const char *name);

#endif
