#!/usr/bin/env bats
# The page of gvgen stages --html, in headless Chromium.
load helpers

setup_file() {
    isolate "$BATS_FILE_TMPDIR"
    project myproj
    export PAGE=$PWD/page.html
    gvgen stages --html="$PAGE"
}

in_browser() {
    need_in_ci chromium
    need_in_ci node
    timeout 120 node "$ROOT/tests/browser/checks.js" "$1" "${2:-$PAGE}"
}

@test "the default project's page is under 1 MB" {
    [ "$(wc -c <"$PAGE")" -lt 1000000 ]
}

@test "a source line lights up in its preprocessed text, assembly and PTX" {
    need_nvcc
    in_browser lines
}

@test "the symbol table and the objects lead to one another" {
    need_nvcc
    in_browser symbols
}

@test "it works by keyboard" {
    in_browser keyboard
}

@test "it has light and dark, and fits a phone" {
    in_browser layout
}

@test "source text and file names stay text, on a failed build too" {
    printf '/* </script><img src=x> <!-- {{data}} 中文 */\n/* \xff */ int main(void) { oops }\n' >'<i>&amp;.c'
    run -1 gvgen stages '<i>&amp;.c' --html=page.html
    in_browser text "$PWD/page.html"
}
