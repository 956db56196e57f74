/* The forms are pack(N), pack(), pack(push), pack(push, N) and pack(pop). */
#include "emulate/rewrite_packing.h"

#include <stdlib.h>

#include "base/text.h"

const Packing *packing_after(const Packing *earlier, const char *arguments)
{
    Strings words = split(arguments, "()," WHITESPACE);
    if (contains(words, "pop"))
        return earlier->pushed ? earlier->pushed : earlier;
    Packing *packing = allocate(1, sizeof *packing);
    *packing = *earlier;
    if (contains(words, "push"))
        packing->pushed = earlier;
    if (!words.count)
        packing->bytes = 0;
    EACH (String, word, words)
        if (is_digit(**word))
            packing->bytes = strtoul(*word, NULL, 0);
    return packing;
}

const char *packing_around(const char *declarations, unsigned long bytes)
{
    const char *value = bytes ? format("%lu", bytes) : "";
    return format("\n#pragma pack(push)\n#pragma pack(%s)\n%s\n#pragma pack(pop)\n", value,
                  declarations);
}
