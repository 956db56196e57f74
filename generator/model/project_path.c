#include "model/project_path.h"

#include "base/disk.h"
#include "base/path.h"
#include "base/report.h"

const char *project_path_problem(const char *path)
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

bool project_path_is_record(const char *path)
{
    return equal(path, ".gvgen") || starts_with(path, ".gvgen/");
}

const char *project_path_link_in(const char *root, const char *path)
{
    const char *link = NULL;
    for (; !equal(path, "."); path = path_folder(path))
        if (disk_kind(path_join(root, path)) == KIND_LINK)
            link = path;
    return link;
}

const char *project_path_locate(const char *root, const char *path)
{
    const char *located = disk_resolve(path_join(root, path)), *inside = path_within(located, root);
    if (inside == located || project_path_problem(inside))
        fail("Replace the link with the real file or folder.",
             "a symbolic link leads '%s' out of the project's files, to '%s'", path, located);
    /* gvgen replaces and deletes its records without asking, so they must be its own. */
    const char *link = project_path_is_record(path) ? project_path_link_in(root, path) : NULL;
    if (link)
        fail("Remove the link, then run the command again.",
             "'%s' is a symbolic link, where gvgen keeps its own records", link);
    return located;
}

const char *project_path_unused(const char *root, const char *stem, const char *suffix)
{
    const char *name = format("%s%s", stem, suffix);
    for (int n = 2; disk_kind(path_join(root, name)) != KIND_MISSING; n++)
        name = format("%s.%d%s", stem, n, suffix);
    return name;
}
