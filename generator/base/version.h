#ifndef GVGEN_VERSION_H
#define GVGEN_VERSION_H

#define GVGEN_VERSION "0.1.0"

#endif
