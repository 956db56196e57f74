#include "plan/addition.h"

#include <string.h>

#include "base/disk.h"
#include "base/path.h"
#include "model/project_path.h"
#include "plan/list_edit.h"
#include "source/identifiers.h"
#include "source/lexer.h"

#define STAND_IN "gvgen_stand_in"

Strings addition_kinds(void)
{
    return STRINGS("kernel", "module", "sample");
}

static Renderer renderer_with(const Project *project, const Addition *addition, const char *item)
{
    Renderer renderer = renderer_for(project);
    renderer_keep_partials_only(&renderer);
    EACH (String, folder, addition->layers)
        renderer_add_built_in(&renderer, *folder);
    value_set_text(renderer.variables, "item", item);
    value_set_text(renderer.variables, "function",
                   format("%s%s", value_get(renderer.variables, "prefix")->text, item));
    return renderer;
}

/* The listed sources, and the headers beside them and under include/. */
static Strings code_of(const char *root, const SourceList *list)
{
    Strings files = {0}, folders = STRINGS("include", "src", "tests");
    EACH (ListEntry, entry, list->entries)
        if (entry->source.role == ROLE_SOURCE ||
            (entry->source.role == ROLE_PROGRAM && equal(path_stem(entry->source.path), "main")))
            PUSH(&files, entry->source.path);
    for (size_t i = 0; i < folders.count; i++) {
        const char *folder = path_join(root, folders.items[i]);
        Strings names = disk_kind(folder) == KIND_FOLDER ? disk_list(folder) : (Strings){0};
        EACH (String, name, names) {
            const char *path = path_join(folders.items[i], *name);
            bool is_folder = disk_kind(path_join(root, path)) == KIND_FOLDER;
            if (is_folder && split(path, "/").count <= DEEPEST_FOLDER)
                PUSH(&folders, path);
            else if (!is_folder && is_header(path))
                PUSH(&files, path);
        }
    }
    return files;
}

_Noreturn static void refuse(const Addition *addition, const char *reason)
{
    bool is_free = !equal(addition->what, "sample");
    fail(is_free
             ? format("Choose another name, such as my_%s. Nothing was changed.", addition->item)
             : "Nothing was changed.",
         "cannot add the %s '%s': %s", addition->what, addition->item, reason);
}

/* A local variable of that name does no harm, in a function that calls none of the new ones. */
static bool would_confuse(Tokens tokens, const char *symbol)
{
    bool is_local = false, calls = false;
    EACH (Token, token, tokens) {
        if (!token->depth && (token_is(token, "}") || token_is(token, ";")))
            is_local = calls = false;
        calls = calls ||
                (token->depth && token->type == TOKEN_WORD && ends_with(token->text, STAND_IN));
        if (token_is(token, symbol) && !is_local) {
            is_local = token->depth && token[-1].type == TOKEN_WORD &&
                       !token_is(token - 1, "return") && !token_is(token + 1, "(");
            if (!is_local)
                return true;
        }
        if (is_local && calls)
            return true;
    }
    return false;
}

static void check_symbol(const char *root, Strings code, const Addition *addition,
                         const char *symbol, Outputs sketch)
{
    if (identifier_is_system(symbol))
        refuse(addition, format("the C library or CUDA already has '%s'", symbol));
    const char *where = identifier_find(root, code, symbol);
    if (where)
        refuse(addition, format("'%s' is already used at %s", symbol, where));
    EACH (Output, output, sketch)
        if (would_confuse(lex(buffer_string(&output->bytes)), symbol))
            refuse(addition, format("the new code itself uses '%s' for something else", symbol));
}

static void check_symbols(const char *root, const Project *project, const Addition *addition,
                          const SourceList *list)
{
    Renderer real = renderer_with(project, addition, addition->item);
    Renderer stand_in = renderer_with(project, addition, STAND_IN);
    Outputs sketch = render_files(&stand_in);
    Strings code = code_of(root, list);
    EACH (Layer, layer, real.layers) {
        Strings symbols = ini_words(layer->ini, "add", "symbols");
        EACH (String, symbol, symbols)
            check_symbol(root, code, addition, render_text(&real, *symbol), sketch);
    }
}

/* Letter case is ignored, since it is on some disks, and in a header's guard. */
static void check_file(const char *root, const Addition *addition, const char *path)
{
    const char *folder = path_folder(project_path_locate(root, path));
    Strings names = disk_kind(folder) == KIND_FOLDER ? disk_list(folder) : (Strings){0};
    EACH (String, name, names)
        if (equal_ignoring_case(*name, path_name(path)))
            refuse(addition, format("%s exists", path_join(path_folder(path), *name)));
}

static void check_source(const Project *project, const Addition *addition, const SourceList *list,
                         const Source *source)
{
    const char *program = source_program(source, project->name);
    EACH (ListEntry, entry, list->entries) {
        const Source *other = &entry->source;
        if (source->role != ROLE_SOURCE && other->role == source->role &&
            !equal(other->path, source->path) &&
            equal_ignoring_case(identifier(source_program(other, project->name)),
                                identifier(program)))
            refuse(addition, format("%s is already built as '%s'", other->path,
                                    source_program(other, project->name)));
    }
}

/* New code leans on the helpers that gvgen new writes; a project that lacks one gets it now. */
static void add_helpers(const char *root, const Project *project, Outputs *outputs)
{
    Renderer renderer = renderer_for(project);
    renderer_keep_partials_only(&renderer);
    renderer_add_built_in(&renderer, "helpers");
    Outputs helpers = render_files(&renderer);
    bool is_first = is_on(project->adopted) &&
                    !strstr(disk_text(path_join(root, helpers.items[0].path)), "DEVICE_ABSENT");
    EACH (Output, helper, helpers) {
        if (disk_kind(path_join(root, helper->path)) == KIND_MISSING)
            PUSH(outputs, *helper);
        else if (is_first)
            fail("Rename yours, then add again. Nothing was changed.",
                 "new code needs gvgen's '%s', and you have a file of that name", helper->path);
    }
}

/* Headers of the user's in include/ could hide the system's from files that never looked there. */
static void add_include_folder(const char *root, const SourceList *list, Sources *sources)
{
    const char *folder = path_join(root, "include");
    Strings names = disk_kind(folder) == KIND_FOLDER ? disk_list(folder) : (Strings){0};
    bool is_for_all = true;
    EACH (String, name, names)
        is_for_all = is_for_all && !is_header(*name);
    EACH (ListEntry, entry, list->entries)
        is_for_all = is_for_all || equal(entry->source.path, "include");
    Strings entries = is_for_all ? STRINGS("include") : STRINGS("src:include", "tests:include");
    EACH (String, entry, entries)
        PUSH(sources, (Source){*entry, ROLE_INCLUDE, NULL});
}

Plan addition_plan(const char *root, const Project *project, const Addition *addition)
{
    SourceList list = source_list_read(project->build, root);
    Renderer renderer = renderer_with(project, addition, addition->item);
    Outputs outputs = render_files(&renderer);
    if (identifier_is_keyword(addition->item))
        refuse(addition, "that is a keyword of C or C++");
    EACH (Output, output, outputs)
        check_file(root, addition, output->path);
    check_symbols(root, project, addition, &list);
    if (!equal(addition->what, "sample"))
        add_helpers(root, project, &outputs);

    Plan plan = {.root = root};
    Strings paths = {0};
    EACH (Output, output, outputs) {
        plan_create(&plan, output->path, output->bytes, output->executable);
        PUSH(&paths, output->path);
    }
    Sources sources = sources_by_convention(paths);
    EACH (Source, source, sources)
        check_source(project, addition, &list, source);
    if (is_on(project->adopted) && !equal(addition->what, "sample"))
        add_include_folder(root, &list, &sources);
    plan_edit(&plan, source_list_name(project->build), list.bytes,
              source_list_add(&list, &renderer, sources));
    return plan;
}
