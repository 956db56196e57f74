/* Code uses a removed thing by including one of its files, or by a name that those files gave.
 * Names such as `scale` are common, so the test depends on the file. Where a removed header is
 * included, directly or not, the name counts unless it is a member's or a local variable's.
 * Elsewhere it counts only as a call or an extern, of something that no remaining file defines. C++
 * must also have a declaration of its own, since there a call's name can be a member's.
 *
 * Any file can also mention the thing: by a path, a program's name, or a function's name. Outside
 * build files, a name that is also an ordinary word must look like code there. */
#include "plan/uses.h"

#include <string.h>

#include "base/disk.h"
#include "base/path.h"
#include "source/declared.h"

typedef struct {
    const Tree *tree;
    const Gone *gone;
    Strings code; /* the files that stay */
    Map texts; /* theirs */
    Map names; /* each Declared that the removed files gave to others */
    Map defined; /* those that a file that stays defines too */
    Map declared; /* "PATH NAME" for their prototypes and externs; a header's have no PATH */
    Map reaching; /* the files that include a removed one, directly or not */
    Map file_names; /* of the files that stay */
    Uses uses;
} Search;

static const char *text_of(Search *search, const char *path)
{
    const char *text = map_get(&search->gone->new_texts, path);
    if (!text)
        text = map_get(&search->texts, path);
    if (!text) {
        text = tree_text(search->tree, path);
        map_put(&search->texts, path, (void *)text);
    }
    return text;
}

/* A header offers all that it has, and shared code what the linker can see. */
static void collect_names(Search *search, const char *path)
{
    bool is_code = language_of(path) != LANGUAGE_NONE || is_header(path);
    if (!is_code || targets_with_main(search->tree->targets, path))
        return;
    DeclaredNames names = declared_names(lex(tree_text(search->tree, path)));
    EACH (Declared, name, names) {
        bool is_offered = is_header(path) || (name->is_linked && name->is_definition);
        if (is_offered && !equal(name->name, "main"))
            map_put(&search->names, name->name, name);
    }
}

static bool holds_any(const char *text, Strings words)
{
    EACH (String, word, words)
        if (strstr(text, path_name(*word)))
            return true;
    return false;
}

static void collect_defined(Search *search)
{
    Strings wanted = map_keys(&search->names);
    EACH (String, path, search->code) {
        const char *text = text_of(search, *path);
        if (!holds_any(text, wanted))
            continue;
        DeclaredNames names = declared_names(lex(text));
        const char *where = is_header(*path) ? "" : *path;
        EACH (Declared, name, names) {
            if (name->is_definition)
                map_add(&search->defined, name->name);
            else
                map_add(&search->declared, format("%s %s", where, name->name));
        }
    }
}

static bool includes_gone(const Search *search, const char *path, const Token *token)
{
    EACH (String, header, search->gone->paths)
        if (tree_token_includes(search->tree, path, token, *header))
            return true;
    return false;
}

typedef struct {
    const char *path;
    Token token;
} Include;

typedef LIST(Include) Includes;

/* Every #include in the files that stay, by the name of the file that it asks for. */
static Map includes_by_name(Search *search)
{
    Map by_name = {0};
    EACH (String, path, search->code) {
        Tokens tokens = lex(text_of(search, *path));
        EACH (Token, token, tokens) {
            if (token->type != TOKEN_INCLUDE && token->type != TOKEN_SYSTEM_INCLUDE)
                continue;
            Includes *same = map_make(&by_name, path_name(token->text), sizeof *same);
            PUSH(same, (Include){*path, *token});
        }
    }
    return by_name;
}

static void collect_reaching(Search *search)
{
    Map by_name = includes_by_name(search);
    Strings queue = {0};
    push_all(&queue, search->gone->paths);
    for (size_t i = 0; i < queue.count; i++) {
        const char *header = queue.items[i];
        const Includes *includes = map_make(&by_name, path_name(header), sizeof *includes);
        EACH (Include, include, *includes)
            if (tree_token_includes(search->tree, include->path, &include->token, header) &&
                map_add(&search->reaching, include->path))
                PUSH(&queue, include->path);
    }
}

/* Whether the word is a member's name, or that of a variable which is being declared. */
static bool is_someone_elses(Tokens tokens, const Token *word)
{
    if (word < tokens.items + 2)
        return false;
    const Token *before = word - 1;
    if (token_is(before, ".") || (token_is(before, ">") && token_is(before - 1, "-")))
        return true;
    if (!word->depth || word->in_directive || before->type != TOKEN_WORD || before->in_directive)
        return false;
    static const char leaders[] =
        "return else do case const static struct enum union class new throw sizeof";
    return !has_word(leaders, before->text);
}

static bool is_called(Tokens tokens, const Token *word)
{
    if (word + 1 == tokens.items + tokens.count)
        return false;
    return token_is(word + 1, "(") || token_is(word + 1, "<<<");
}

static bool is_declared_for(const Search *search, const char *path, const char *name)
{
    return map_get(&search->declared, format("%s %s", path, name)) ||
           map_get(&search->declared, format(" %s", name));
}

static bool uses_name(const Search *search, const char *path, Tokens tokens, const Token *word)
{
    if (word->type != TOKEN_WORD)
        return false;
    const Declared *name = map_get(&search->names, word->text);
    if (!name || is_someone_elses(tokens, word))
        return false;
    if (map_get(&search->reaching, path))
        return true;
    if (!name->is_linked || map_get(&search->defined, name->name))
        return false;
    if (language_of(path) != LANGUAGE_C && !is_declared_for(search, path, name->name))
        return false;
    return name->is_function ? is_called(tokens, word) : !word->depth;
}

static bool names_file(const Search *search, const char *word)
{
    word = path_clean(word);
    const char *name = path_name(word);
    EACH (String, path, search->gone->paths) {
        if (!equal(name, path_name(*path)))
            continue;
        if (equal(word, *path))
            return true;
        if (disk_is_readable(path_join(search->tree->root, word)))
            continue;
        if (ends_with(word, format("/%s", *path)))
            return true;
        if (ends_with(*path, format("/%s", word)) && !map_get(&search->file_names, name))
            return true;
    }
    return false;
}

/* The line's words are its paths and names. */
typedef struct {
    const char *text;
    bool is_quoted_code; /* it follows a backquote, or a bracket follows it */
} Word;

typedef LIST(Word) Words;

static Words words_of(const char *line)
{
    Words words = {0};
    for (const char *at = line; *at; at++) {
        const char *end = at;
        while (is_word_char(*end) || is_one_of(*end, "./+-") || (unsigned char)*end > 0x7f)
            end++;
        if (end == at)
            continue;
        size_t length = (size_t)(end - at);
        while (length > 1 && at[length - 1] == '.')
            length--;
        PUSH(&words, (Word){substring(at, length), *end == '(' || (at > line && at[-1] == '`')});
        at = end - 1;
    }
    return words;
}

/* Automake has variables such as tool_CFLAGS. */
static bool is_variable_of(const char *word, const char *program)
{
    const char *prefix = format("%s_", identifier(program));
    if (starts_with(word, "tests_"))
        word += strlen("tests_");
    return starts_with(word, prefix) && is_letter(word[strlen(prefix)]) &&
           equal(word + strlen(prefix), upper(word + strlen(prefix)));
}

static bool names_executable(const Search *search, Word word, bool in_build_file)
{
    EACH (String, name, search->gone->executables) {
        if (in_build_file && is_variable_of(word.text, *name))
            return true;
        if (!equal(path_name(word.text), *name))
            continue;
        if (disk_is_readable(path_join(search->tree->root, format("%s/.", word.text))))
            continue; /* a folder, such as the one that the program was named after */
        if (in_build_file || word.is_quoted_code || strpbrk(word.text, "/_-"))
            return true;
    }
    return false;
}

static bool mentions_file(const Search *search, const char *line)
{
    if (!holds_any(line, search->gone->paths))
        return false;
    Words words = words_of(line);
    EACH (Word, word, words)
        if (names_file(search, word->text))
            return true;
    return false;
}

static bool mentions_name(const Search *search, const char *line, bool in_build_file)
{
    Words words = words_of(line);
    EACH (Word, word, words) {
        if (names_executable(search, *word, in_build_file))
            return true;
        if (contains(search->gone->python_names, word->text))
            return true;
        bool looks_like_code = word->is_quoted_code || strchr(word->text, '_');
        if (looks_like_code && map_get(&search->names, word->text) &&
            !map_get(&search->defined, word->text))
            return true;
    }
    return false;
}

static void search_code(Search *search, const char *path)
{
    const char *text = text_of(search, path);
    if (!holds_any(text, search->gone->paths) && !holds_any(text, map_keys(&search->names)))
        return;
    Strings lines = split_lines(text);
    bool *is_use = allocate(lines.count + 2, sizeof *is_use);
    bool *is_include = allocate(lines.count + 2, sizeof *is_include);
    Tokens tokens = lex(text);
    EACH (Token, token, tokens) {
        if (token->type == TOKEN_INCLUDE || token->type == TOKEN_SYSTEM_INCLUDE)
            is_include[token->line] = true;
        if (includes_gone(search, path, token) || uses_name(search, path, tokens, token))
            is_use[token->line] = true;
    }
    bool is_built = !map_get(&search->gone->unbuilt, path);
    for (size_t line = 1; line <= lines.count; line++) {
        const char *shown = lines.items[line - 1];
        if (is_use[line] || (!is_include[line] && mentions_file(search, shown)))
            PUSH(&search->uses, (Use){path, line, shown, is_use[line] && is_built});
    }
}

static bool is_build_file(const char *path)
{
    return path_matches(path_name(path), STRINGS("*[Mm]akefile", "CMakeLists.txt", "configure.ac",
                                                 "*.mk", "*.am", "*.cmake"));
}

static bool runs_program(const Search *search, const char *line)
{
    Words words = words_of(line);
    EACH (Word, word, words)
        if (starts_with(word->text, "build/") &&
            contains(search->gone->executables, word->text + strlen("build/")))
            return true;
    return false;
}

static void search_other(Search *search, const char *path)
{
    Map generated = map_of(split_lines(text_or(map_get(&search->gone->generated_texts, path), "")));
    bool in_build_file = is_build_file(path);
    Strings lines = split_lines(text_of(search, path));
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        const char *live = substring(line, strcspn(line, "#"));
        if (map_get(&generated, line)) {
            bool is_about_it = mentions_file(search, line) || runs_program(search, line);
            if (search->gone->is_built_in && is_about_it)
                PUSH(&search->uses, (Use){path, i + 1, line, false});
        } else if (in_build_file &&
                   (mentions_file(search, live) || mentions_name(search, live, true))) {
            PUSH(&search->uses, (Use){path, i + 1, line, true});
        } else if (mentions_file(search, line) || mentions_name(search, line, false)) {
            PUSH(&search->uses, (Use){path, i + 1, line, false});
        }
    }
}

Uses uses_find(const Tree *tree, const Gone *gone)
{
    Search search = {.tree = tree, .gone = gone};
    EACH (String, path, tree->code) {
        if (contains(gone->paths, *path))
            continue;
        PUSH(&search.code, *path);
        map_add(&search.file_names, path_name(*path));
    }
    EACH (String, path, gone->paths)
        collect_names(&search, *path);
    collect_defined(&search);
    collect_reaching(&search);
    EACH (String, path, search.code)
        search_code(&search, *path);
    EACH (String, path, tree->others)
        if (!contains(gone->paths, *path))
            search_other(&search, *path);
    return search.uses;
}
