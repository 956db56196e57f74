#include "commands/ask.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/path.h"
#include "commands/choices.h"
#include "model/catalog.h"
#include "model/choice.h"
#include "model/settings.h"
#include "model/valid_names.h"

static const struct {
    const char *key, *question;
} questions[] = {
    {"build", "Build system"},
    {"lang", "Language of the host code"},
    {"kind", "Kind"},
};

bool ask_is_possible(void)
{
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
}

static const char *ask(const char *question, const char *usual)
{
    printf("%s [%s]: ", styled(stdout, BOLD, question), usual);
    flush_stdout();
    Buffer line = {0};
    for (int c = getchar(); c != '\n'; c = getchar()) {
        if (c == EOF) {
            putchar('\n');
            fail("Answer the questions, or write 'gvgen new PATH'.",
                 "stopped, with nothing written");
        }
        buffer_char(&line, (char)c);
    }
    const char *answer = trim(buffer_string(&line));
    return *answer ? answer : usual;
}

static bool is_missing_or_empty(const char *folder)
{
    if (disk_kind(folder) == KIND_MISSING)
        return true;
    return disk_target_kind(folder) == KIND_FOLDER && !disk_list(folder).count;
}

static const char *folder_problem(const char *folder, bool is_named)
{
    const char *name = path_name(disk_resolve(folder));
    if (!is_missing_or_empty(folder))
        return format("'%s' exists, and is not an empty folder.", folder);
    if (is_named)
        return NULL;
    const char *problem = name_problem(name);
    if (!problem)
        return NULL;
    return format("'%s' cannot name a project: %s. Try %s.", name, problem, name_suggestion(name));
}

/* No shell sees the answer, so ~ is expanded here. */
static const char *ask_for_folder(bool is_named)
{
    const char *home = getenv("HOME");
    const char *usual = "myproj";
    for (int n = 2; folder_problem(usual, is_named); n++)
        usual = format("myproj%d", n);
    for (;;) {
        const char *folder = ask("Folder", usual);
        if (home && starts_with(folder, "~/"))
            folder = path_join(home, folder + 2);
        const char *problem = folder_problem(folder, is_named);
        if (!problem)
            return path_argument(folder);
        printf("  %s\n", printable(problem));
    }
}

static const char *ask_for_choice(const char *question, const char *group, const char *usual)
{
    Strings names = layer_names(group);
    for (;;) {
        const char *answer = ask(format("%s (%s)", question, join(names, ", ")), usual);
        const char *choice = choice_find(group, answer);
        if (choice)
            return choice;
        printf("  '%s' is not one of those. %s\n", printable(answer), did_you_mean(answer, names));
    }
}

Arguments ask_for_project(const Arguments *given)
{
    Project usual = choices_read(given).project;
    puts("Press Enter to take the answer in brackets.");
    Strings words = STRINGS(ask_for_folder(option_value(given, "name") != NULL));
    for (size_t i = 0; i < COUNT(questions); i++) {
        const char *key = questions[i].key;
        if (!option_value(given, key))
            PUSH(&words,
                 format("--%s=%s", key,
                        ask_for_choice(questions[i].question, key, project_get(&usual, key))));
    }
    push_all(&words, given->words);
    printf("\nThe same without questions:\n\n  gvgen new %s\n\n", printable(shell_line(words)));
    return options_parse("new", words);
}
