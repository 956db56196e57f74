/* What #pragma pack asks of the structs that follow it. */
#ifndef GVGEN_REWRITE_PACKING_H
#define GVGEN_REWRITE_PACKING_H

typedef struct Packing {
    unsigned long bytes; /* the most that a member is aligned to; 0 for the compiler's own rule */
    const struct Packing *pushed; /* what a pop goes back to; or NULL */
} Packing;

/* `arguments` is the rest of the pragma's line. */
const Packing *packing_after(const Packing *earlier, const char *arguments);
/* The declarations, between pragmas that give that packing to them alone. */
const char *packing_around(const char *declarations, unsigned long bytes);

#endif
