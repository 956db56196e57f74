#include "plan/team_fetch.h"

#include <string.h>

#include "base/disk.h"
#include "base/path.h"
#include "toolchain/git.h"
#include "toolchain/git_tree.h"

enum { MOST_FILES = 20000, DEEPEST = 32, LARGEST_FILE_MB = 16, LARGEST_TEMPLATE_MB = 128 };

typedef struct {
    const char *source;
    size_t files, bytes;
} Tally;

static bool is_url(const char *source)
{
    return *source != '/' && source[strcspn(source, ":/")] == ':';
}

const char *fetch_locate(const char *source, const char *folder)
{
    const char *path = path_join(folder, source);
    return is_url(source) && disk_kind(path) == KIND_MISSING ? source : disk_resolve(path);
}

const char *fetch_without_secrets(const char *source)
{
    if (!starts_with(source, "http://") && !starts_with(source, "https://"))
        return source;
    const char *host = strstr(source, "//") + 2, *at = host + strcspn(host, "@/");
    return *at == '@' ? format("%.*s%s", (int)(host - source), source, at + 1) : source;
}

static void count(Tally *tally, const char *path, size_t size, bool is_plain)
{
    const char *next_step = "Check that this is the right template, or make it smaller.";
    if (!is_plain)
        fail("Put a real file in its place.", "'%s' in the template '%s' is a link or special file",
             path, tally->source);
    if (++tally->files > MOST_FILES)
        fail(next_step, "the template '%s' has more than %d files and folders", tally->source,
             MOST_FILES);
    if (size > LARGEST_FILE_MB * MEGABYTE)
        fail(next_step, "'%s' in the template is larger than %d MB", path, LARGEST_FILE_MB);
    if ((tally->bytes += size) > LARGEST_TEMPLATE_MB * MEGABYTE)
        fail(next_step, "the template '%s' is larger than %d MB", tally->source,
             LARGEST_TEMPLATE_MB);
    if (split(path, "/").count > DEEPEST)
        fail(next_step, "the template's folders nest more than %d deep, at '%s'", DEEPEST, path);
}

static void list_folder(Tally *tally, const char *folder, Strings *paths)
{
    Strings names = disk_list(path_join(tally->source, folder));
    EACH (String, name, names) {
        const char *path = path_join(folder, *name), *whole = path_join(tally->source, path);
        if (equal(path, ".git") || equal(*name, ".DS_Store"))
            continue;
        FileKind kind = disk_kind(whole);
        count(tally, path, kind == KIND_FILE ? disk_size(whole) : 0,
              kind == KIND_FILE || kind == KIND_FOLDER);
        if (kind == KIND_FOLDER)
            list_folder(tally, path, paths);
        else
            PUSH(paths, path);
    }
}

static Fetched from_folder(const char *source)
{
    Tally tally = {.source = source};
    Strings paths = {0};
    list_folder(&tally, ".", &paths);
    Fetched fetched = {.commit = git_head(source)};
    const char *shown = path_within(source, disk_resolve("."));
    EACH (String, path, paths) {
        const char *whole = path_join(shown, *path);
        LayerFile file = {*path, whole, .executable = disk_is_executable(whole)};
        disk_read(whole, LARGEST_FILE_MB * MEGABYTE, &file.bytes);
        layer_add_file(&fetched.layer, file);
    }
    return fetched;
}

static Fetched from_git(const char *url, const char *ref)
{
    GitTree tree = git_tree_fetch(url, ref);
    Tally tally = {.source = fetch_without_secrets(url)};
    EACH (GitFile, file, tree.files)
        count(&tally, file->path, file->size, !file->is_link);
    git_tree_read(&tree);
    Fetched fetched = {.commit = tree.commit};
    EACH (GitFile, file, tree.files)
        layer_add_file(&fetched.layer,
                       (LayerFile){file->path, format("%s/%s", tally.source, file->path),
                                   file->bytes, .executable = file->executable});
    return fetched;
}

static bool is_folder(const char *source)
{
    return *source == '/' && disk_target_kind(source) == KIND_FOLDER;
}

static const char *without_ref(const char *source)
{
    const char *hash = strrchr(source, '#');
    return hash ? substring(source, (size_t)(hash - source)) : source;
}

bool fetch_is_reachable(const char *source)
{
    if (is_folder(source))
        return true;
    return git_tree_answers(without_ref(source));
}

const char *fetch_at_commit(const char *source, const char *commit)
{
    if (is_folder(source) || !*commit)
        return source;
    return format("%s#%s", without_ref(source), commit);
}

Fetched fetch_template(const char *source)
{
    if (is_folder(source)) {
        bool is_bare_repository = disk_kind(path_join(source, "HEAD")) == KIND_FILE &&
                                  disk_kind(path_join(source, "objects")) == KIND_FOLDER;
        return is_bare_repository ? from_git(source, "") : from_folder(source);
    }
    const char *hash = strrchr(source, '#');
    const char *url = without_ref(source);
    if (*url == '/' && disk_target_kind(url) != KIND_FOLDER)
        fail("Say where it is with --template=DIR, or do without it with --template=none.",
             "the template's folder '%s' is missing", url);
    return from_git(url, hash ? hash + 1 : "");
}
