#include "project/plan.h"

#include "base/path.h"

/* The suffix keeps git and editors from acting on a copy of, say, .gitignore. */
static const char *base_path(const char *path)
{
    return format(".gvgen/base/%s.base", path);
}

void plan_create_all(Plan *plan, Outputs outputs)
{
    EACH (Output, output, outputs)
        PUSH(&plan->changes, (Change){output->path, output->bytes, output->executable});
    EACH (Output, output, outputs)
        if (!output->once)
            PUSH(&plan->changes, (Change){base_path(output->path), output->bytes, false});
}

void plan_print(const Plan *plan)
{
    EACH (Change, change, plan->changes)
        printf("create %s\n", printable(path_join(plan->root, change->path)));
}
