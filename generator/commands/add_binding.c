#include "commands/add_binding.h"

#include "model/python_package.h"
#include "plan/bindings.h"
#include "plan/records.h"
#include "plan/team.h"
#include "write/apply.h"
#include "write/clone_warnings.h"

void add_binding_next_step(const Project *project, const char *kernel)
{
    printf("In Python it is %s.%s, after: pip install .\n", python_package(project),
           python_function(kernel));
}

int add_binding_notes(const Update *update)
{
    flush_stdout();
    EACH (Event, event, update->events)
        if (*event->detail)
            note("%s: %s", event->path, event->detail);
    return update_is_unresolved(update);
}

static FoundKernel find_unbound(const Arguments *arguments, const char *root,
                                const Project *project, const char *kernel)
{
    if (!bindings_have_package(root, project))
        fail("Run 'gvgen update --with=+python', which binds each kernel that it knows.",
             "a binding is a kernel's function in the Python package, and this project has none");
    const char *args = option_value(arguments, "args");
    FoundKernel found = kernel_search(root, project, kernel, args, "binding");
    if (found.lacks)
        fail("Write it, with the parameters that it has in a kernel from 'gvgen add kernel'.",
             "%s declares no %s, which Python needs too", found.header, found.lacks);
    const char *clash = bindings_clash(root, project, kernel);
    if (clash)
        fail(format("Edit it; or to start afresh, run 'gvgen remove binding %s' first.", kernel),
             "cannot add the binding '%s': %s", kernel, clash);
    return found;
}

int add_binding(const Arguments *arguments, const char *root, const Project *project,
                const char *kernel)
{
    FoundKernel found = find_unbound(arguments, root, project, kernel);
    Update update = {.plan.root = root};
    bindings_add_found(&update, project, team_load_if_reachable(project, root), &found);
    if (option_value(arguments, "args"))
        records_set_args(&update.plan, kernel, found.kernel.signature.text);
    if (option_value(arguments, "dry-run")) {
        plan_print(&update.plan, ".");
        return add_binding_notes(&update);
    }
    apply_changes(&update.plan);
    plan_print(&update.plan, ".");
    putchar('\n');
    add_binding_next_step(project, kernel);
    apply_commit();
    clone_warn_of_plan(&update.plan);
    return add_binding_notes(&update);
}
