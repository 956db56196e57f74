/* A build file is mostly settings of one line each, so a user's CFLAGS and gvgen's new line below
 * it have nothing to do with one another. Each side's changes to the base are taken as hunks with
 * no context, and applied in the order of the base's lines. */
#include "plan/close_merge.h"

#include "base/text.h"
#include "toolchain/git_text.h"

typedef struct {
    Strings lines;
    Hunks hunks;
    size_t next; /* the first hunk that is not yet applied */
} Side;

static Side side_of(Buffer base, Buffer text)
{
    return (Side){split_lines(buffer_string(&text)), git_hunks(base, text), 0};
}

static const Hunk *next_of(const Side *side)
{
    return side->next < side->hunks.count ? &side->hunks.items[side->next] : NULL;
}

/* Where both add lines at one place, gvgen's come first, so that what the user appended stays last.
 */
static Side *earlier_of(Side *yours, Side *theirs)
{
    const Hunk *your = next_of(yours), *their = next_of(theirs);
    if (!your || !their)
        return your ? yours : theirs;
    if (your->start != their->start)
        return your->start < their->start ? yours : theirs;
    return your->count < their->count ? yours : theirs;
}

static void add_lines(Buffer *out, Strings lines, size_t start, size_t end)
{
    for (size_t i = start; i < end && i < lines.count; i++)
        buffer_printf(out, "%s\n", lines.items[i]);
}

/* Whether the hunk's first line belongs with the last one before it: after a backslash, or as more
 * of an indented body. */
static bool runs_on(const Buffer *before, const Side *side, const Hunk *hunk)
{
    if (ends_with(buffer_string(before), "\\\n"))
        return true;
    return hunk->new_count > 0 && is_one_of(*side->lines.items[hunk->new_start], " \t");
}

bool close_merge(Buffer yours, Buffer base, Buffer theirs, Buffer *merged)
{
    Strings lines = split_lines(buffer_string(&base));
    Side your_side = side_of(base, yours);
    Side their_side = side_of(base, theirs);
    Buffer out = {0};
    size_t done = 0;
    const Side *last = NULL;
    while (next_of(&your_side) || next_of(&their_side)) {
        Side *side = earlier_of(&your_side, &their_side);
        const Hunk *hunk = next_of(side);
        if (hunk->start < done)
            return false;
        bool touches_other = hunk->start == done && last && last != side;
        if (touches_other && hunk->count == 0 && runs_on(&out, side, hunk))
            return false;
        add_lines(&out, lines, done, hunk->start);
        add_lines(&out, side->lines, hunk->new_start, hunk->new_start + hunk->new_count);
        done = hunk->start + hunk->count;
        side->next++;
        last = side;
    }
    add_lines(&out, lines, done, lines.count);
    *merged = out;
    return true;
}
