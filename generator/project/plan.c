#include "project/plan.h"

#include <string.h>

#include "base/disk.h"
#include "base/endings.h"
#include "base/path.h"
#include "project/store.h"

void plan_create(Plan *plan, const char *path, Buffer bytes, bool executable)
{
    PUSH(&plan->changes, (Change){ACTION_CREATE, path, bytes, .executable = executable});
}

void plan_edit(Plan *plan, const char *path, Buffer before, const char *text)
{
    Buffer bytes = endings_like(buffer_of(text), before);
    if (!buffer_equal(&before, &bytes))
        PUSH(&plan->changes, (Change){ACTION_REPLACE, path, bytes, before, .holds_edits = true});
}

void plan_delete(Plan *plan, const char *path, Buffer before)
{
    PUSH(&plan->changes, (Change){ACTION_DELETE, path, .before = before});
}

void plan_create_all(Plan *plan, Outputs outputs)
{
    EACH (Output, output, outputs)
        plan_create(plan, output->path, output->bytes, output->executable);
    Strings once = {0};
    EACH (Output, output, outputs) {
        if (!output->once || equal(output->path, STORE_INI))
            plan_create(plan, store_base_path(output->path), output->bytes, output->executable);
        else if (store_counts_once(output->path))
            PUSH(&once, output->path);
    }
    plan_create(plan, STORE_ONCE, buffer_of(store_once_text(once)), false);
}

void plan_print(const Plan *plan, const char *prefix)
{
    static const char *const verbs[] = {"create", "change", "delete"};
    EACH (Change, change, plan->changes)
        printf("%s %s\n", verbs[change->action], printable(path_join(prefix, change->path)));
}

const char *plan_path_problem(const char *path)
{
    if (*path == '/')
        return "it is an absolute path";
    for (const char *c = path; *c; c += utf8_length(c))
        if (is_unprintable(c))
            return "it holds a control character, or is not UTF-8";
    Strings parts = split(path, "/");
    if (contains(parts, ".."))
        return "it holds '..'";
    if (!parts.count || contains(parts, ".") || !equal(join(parts, "/"), path))
        return "one of its parts is empty or '.'";
    EACH (String, part, parts) {
        if (equal_ignoring_case(*part, ".git"))
            return "it is inside .git";
    }
    return NULL;
}

bool plan_is_record(const char *path)
{
    return equal(path, ".gvgen") || starts_with(path, ".gvgen/");
}

const char *plan_link_in(const char *root, const char *path)
{
    const char *link = NULL;
    for (; !equal(path, "."); path = path_folder(path))
        if (disk_kind(path_join(root, path)) == KIND_LINK)
            link = path;
    return link;
}

const char *plan_locate(const char *root, const char *path)
{
    const char *located = disk_resolve(path_join(root, path)), *inside = path_within(located, root);
    if (inside == located || plan_path_problem(inside))
        fail("Replace the link with the real file or folder.",
             "a symbolic link leads '%s' out of the project's files, to '%s'", path, located);
    /* gvgen replaces and deletes its records without asking, so they must be its own. */
    const char *link = plan_is_record(path) ? plan_link_in(root, path) : NULL;
    if (link)
        fail("Remove the link, then run the command again.",
             "'%s' is a symbolic link, where gvgen keeps its own records", link);
    return located;
}

const char *plan_free_name(const char *root, const char *stem, const char *suffix)
{
    const char *name = format("%s%s", stem, suffix);
    for (int n = 2; disk_kind(path_join(root, name)) != KIND_MISSING; n++)
        name = format("%s.%d%s", stem, n, suffix);
    return name;
}
