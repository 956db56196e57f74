#include "commands/setting_change.h"

#include "commands/update_report.h"
#include "model/store.h"
#include "plan/team.h"
#include "write/apply.h"
#include "write/clone_warnings.h"

const Layer *setting_change_prepare(const char *root, Project *wanted)
{
    if (!store_has_records(root))
        fail("Run 'gvgen update' first. It writes them afresh, and keeps your edits.",
             "cannot change the settings, since the records in .gvgen/ are missing");
    return team_load(wanted, root, false);
}

int setting_change_apply(const Project *stored, const Project *wanted, const Update *update,
                         bool dry_run)
{
    if (dry_run)
        return report_difference(stored, wanted, update);
    apply_changes(&update->plan);
    report_choices(stdout, stored, wanted);
    report_events(stdout, update);
    apply_commit();
    clone_warn_of_plan(&update->plan);
    return update_is_unresolved(update);
}
