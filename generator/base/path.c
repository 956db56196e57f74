#include "base/path.h"

#include <fnmatch.h>
#include <string.h>

const char *path_join(const char *folder, const char *path)
{
    if (equal(folder, ".") || *path == '/')
        return path;
    if (equal(path, "."))
        return folder;
    return format("%s%s%s", folder, ends_with(folder, "/") ? "" : "/", path);
}

const char *path_folder(const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/" : substring(path, (size_t)(slash - path));
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_suffix(const char *path)
{
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

const char *path_stem(const char *path)
{
    const char *name = path_name(path);
    return substring(name, (size_t)(path_suffix(path) - name));
}

const char *path_clean(const char *path)
{
    Strings parts = split(path, "/"), kept = {0};
    EACH (String, part, parts) {
        bool up = equal(*part, "..");
        if (up && kept.count && !equal(kept.items[kept.count - 1], ".."))
            kept.count--;
        else if (!equal(*part, ".") && !(up && *path == '/'))
            PUSH(&kept, *part);
    }
    if (*path == '/')
        return format("/%s", join(kept, "/"));
    return kept.count ? join(kept, "/") : ".";
}

const char *path_within(const char *path, const char *folder)
{
    const char *prefix = equal(folder, "/") ? folder : format("%s/", folder);
    if (equal(path, folder))
        return ".";
    return starts_with(path, prefix) ? path + strlen(prefix) : path;
}

const char *path_relative(const char *path, const char *folder)
{
    const char *up = "";
    for (; path_within(path, folder) == path; folder = path_folder(folder))
        up = format("../%s", up);
    return path_clean(format("%s%s", up, path_within(path, folder)));
}

size_t path_shared_depth(const char *a, const char *b)
{
    size_t depth = 0;
    if (equal(a, "."))
        return 0;
    for (; *a && *a == *b; a++, b++)
        depth += *a == '/';
    return depth + ((!*a || *a == '/') && (!*b || *b == '/'));
}

/* Below 0 if a walk meets the path before the folder, 0 if in it, and above 0 if after. */
static int walk_order(const char *path, const char *folder)
{
    while (*folder && *path == *folder)
        path++, folder++;
    int mine = *path == '/' ? 1 : (unsigned char)*path,
        theirs = *folder == '/' ? 1 : (unsigned char)*folder;
    return !theirs && mine <= 1 ? 0 : mine - theirs;
}

PathRange path_range(const void *list, size_t count,
                     const char *(*path_at)(const void *list, size_t index), const char *folder)
{
    size_t bounds[] = {0, count};
    for (int side = 0; side < 2 && !equal(folder, "."); side++) {
        size_t low = 0, high = count;
        while (low < high) {
            size_t middle = low + (high - low) / 2;
            if (walk_order(path_at(list, middle), folder) < side)
                low = middle + 1;
            else
                high = middle;
        }
        bounds[side] = low;
    }
    return (PathRange){bounds[0], bounds[1]};
}

const char *path_argument(const char *path)
{
    return is_one_of(*path, "-@") ? format("./%s", path) : path;
}

bool path_matches(const char *path, Strings patterns)
{
    EACH (String, pattern, patterns)
        if (fnmatch(*pattern, path, 0) == 0)
            return true;
    return false;
}

Strings path_patterns(const char *typed)
{
    const char *path = path_clean(typed + strspn(typed, "/"));
    return STRINGS(path, format("%s/*", path));
}

bool path_any_matches(Strings paths, Strings patterns)
{
    EACH (String, path, paths)
        if (path_matches(*path, patterns))
            return true;
    return false;
}

const char *path_advice(const char *typed, Strings paths)
{
    const char *guess = trim(did_you_mean(typed, paths));
    return *guess ? guess : "Paths start at the project's root.";
}
