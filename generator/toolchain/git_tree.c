#include "toolchain/git_tree.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/path.h"
#include "base/report.h"
#include "base/scratch.h"
#include "toolchain/git.h"

enum { SHA256_DIGITS = 64 };

static Command command_in(const char *repository, Strings arguments)
{
    Strings words = STRINGS("--git-dir", repository, "-c", "core.hooksPath=/dev/null", "-c",
                            "gc.auto=0", "-c", "maintenance.auto=false", "-c",
                            "http.lowSpeedLimit=1", "-c", "http.lowSpeedTime=30");
    push_all(&words, arguments);
    Command command = git_command(NULL, words);
    /* Other transports, such as ext::, run a command that the URL names. */
    PUSH(&command.environment, "GIT_ALLOW_PROTOCOL=file:git:http:https:ssh");
    if (!isatty(STDIN_FILENO))
        PUSH(&command.environment, "GIT_TERMINAL_PROMPT=0");
    return command;
}

static Outcome git_in(const char *repository, Strings arguments, const char *input)
{
    Command command = command_in(repository, arguments);
    command.input = input;
    return process_run(command);
}

static Outcome list_remote(const char *url, const char *pattern)
{
    const char *no_repository = path_join(scratch_temporary(), "none.git");
    return git_in(no_repository, STRINGS("ls-remote", "-q", "--", url, pattern), NULL);
}

static bool uses_sha256(const char *url)
{
    Outcome refs = list_remote(url, "*");
    return strcspn(buffer_string(&refs.out), "\t") == SHA256_DIGITS;
}

/* Fetches one commit into a new repository that names its objects by `hash`. */
static Outcome fetch_afresh(const char *repository, const char *hash, const char *url,
                            const char *ref)
{
    scratch_remove(repository);
    Command init = command_in(repository, STRINGS("init", "-q", "--bare", "--template="));
    /* This overrides the user's settings. Unlike --object-format, an old git ignores it. */
    PUSH(&init.environment, format("GIT_DEFAULT_HASH=%s", hash));
    process_run(init);
    return git_in(repository, STRINGS("fetch", "-q", "--depth=1", "--", url, *ref ? ref : "HEAD"),
                  NULL);
}

static const char *fetch_commit(const char *repository, const char *url, const char *ref)
{
    const char *wanted = "FETCH_HEAD";
    /* Both ends must use one hash. To ask first would cost most users a second login. */
    Outcome fetched = fetch_afresh(repository, "sha1", url, ref);
    if (fetched.status != 0 && uses_sha256(url))
        fetched = fetch_afresh(repository, "sha256", url, ref);
    /* A shortened commit can be found only in the whole history, and plain HTTP has no depth. */
    if (fetched.status != 0 && *ref) {
        fetched =
            git_in(repository,
                   STRINGS("fetch", "-q", "--tags", "--", url, "+refs/heads/*:refs/heads/*"), NULL);
        wanted = ref;
    } else if (fetched.status != 0 && strstr(process_messages(&fetched), "shallow")) {
        fetched = git_in(repository, STRINGS("fetch", "-q", "--", url), NULL);
    }
    if (fetched.status != 0)
        fail("Check the address, the network and your access, or give a local copy with "
             "--template=DIR.",
             "cannot fetch the template '%s':\n%s", url, process_messages(&fetched));
    Outcome found = git_in(
        repository, STRINGS("rev-parse", "-q", "--verify", format("%s^{commit}", wanted)), NULL);
    if (found.status != 0)
        fail("Name one that it has, as in --template=URL#main.",
             "the template '%s' has no branch, tag or commit '%s'", url, ref);
    return trim(buffer_string(&found.out));
}

GitTree git_tree_fetch(const char *url, const char *ref)
{
    git_need("fetch a template");
    if (is_one_of(*ref, "-+") || strpbrk(ref, ":*" WHITESPACE))
        fail("Write it as URL#main.", "'%s' is not a branch, tag or commit", ref);
    GitTree tree = {.repository = path_join(scratch_temporary(), "template.git")};
    tree.commit = fetch_commit(tree.repository, url, ref);

    Outcome listing = git_in(tree.repository, STRINGS("ls-tree", "-rlz", tree.commit), NULL);
    if (listing.status != 0)
        fail("Check the repository.", "cannot list the template: %s", process_messages(&listing));
    const char *start = buffer_string(&listing.out);
    for (const char *line = start; line < start + listing.out.size; line += strlen(line) + 1) {
        size_t head = strcspn(line, "\t");
        Strings words = split(substring(line, head), " ");
        if (words.count == 4 && line[head])
            PUSH(&tree.files, (GitFile){.path = line + head + 1,
                                        .object = words.items[2],
                                        .size = strtoul(words.items[3], NULL, 10),
                                        .executable = starts_with(line, "100755"),
                                        .is_link = !starts_with(line, "100")});
    }
    return tree;
}

void git_tree_read(GitTree *tree)
{
    Buffer objects = {0};
    EACH (GitFile, file, tree->files)
        buffer_printf(&objects, "%s\n", file->object);
    const char *input = path_join(scratch_temporary(), "objects");
    scratch_write(input, objects);
    Outcome outcome = git_in(tree->repository, STRINGS("cat-file", "--batch"), input);
    const char *at = buffer_string(&outcome.out);
    const char *end = at + outcome.out.size;
    EACH (GitFile, file, tree->files) {
        size_t head = strcspn(at, "\n") + 1;
        if ((size_t)(end - at) < head + file->size + 1)
            fail("Check the repository.", "cannot read '%s' from the template", file->path);
        buffer_add(&file->bytes, at + head, file->size);
        at += head + file->size + 1;
    }
}

bool git_tree_answers(const char *url)
{
    return list_remote(url, "HEAD").status == 0;
}
