#include "project/plan.h"

#include "base/path.h"
#include "project/store.h"

void plan_create_all(Plan *plan, Outputs outputs)
{
    EACH (Output, output, outputs)
        PUSH(&plan->changes, (Change){output->path, output->bytes, output->executable});
    EACH (Output, output, outputs)
        if (!output->once)
            PUSH(&plan->changes, (Change){store_base_path(output->path), output->bytes, false});
}

void plan_print(const Plan *plan)
{
    EACH (Change, change, plan->changes)
        printf("create %s\n", printable(path_join(plan->root, change->path)));
}
