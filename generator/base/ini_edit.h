/* Changing an INI file's values, and keeping all else that its owner wrote. */
#ifndef GVGEN_INI_EDIT_H
#define GVGEN_INI_EDIT_H

#include "base/ini.h"

/* What becomes of a # and the rest of the old line. */
typedef enum {
    COMMENT_NONE, /* it was part of the value */
    COMMENT_BESIDE,
    COMMENT_ABOVE, /* beside the new value it would be read as part of it */
} CommentPlace;

typedef struct {
    const char *section, *key;
    const char *value; /* NULL removes the key */
    bool exact; /* the key's letter case counts */
    CommentPlace comment;
} IniEdit;

/* The text must be valid. */
const char *ini_edit(const char *text, IniEdit edit);

#endif
