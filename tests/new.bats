#!/usr/bin/env bats
load helpers

@test "the default is a CMake project in a new repository" {
    run -0 gvgen new myproj
    [ "$output" = "Created myproj (cmake). To build and run it:

  cd myproj
  cmake -S . -B build
  cmake --build build
  build/myproj" ]
    [ -d myproj/.git ]
    holds myproj/gvgen.ini "format = 1"
    holds myproj/gvgen.ini "build = cmake"
}

@test ".gvgen holds the build files' text and no source" {
    gvgen new p --build=make
    cmp p/Makefile p/.gvgen/base/Makefile.base
    [ ! -e p/.gvgen/base/src ]
    git -C p add .
    [ -z "$(git -C p ls-files --others)" ]
}

@test "examples/ is what the generator writes" {
    "$ROOT/scripts/make-examples" .
    for system in make cmake autotools; do
        diff -r -x build "$system" "$ROOT/examples/$system"
    done
    [ -x "$ROOT/examples/autotools/autogen.sh" ]
}

@test "the sources are the same under each build system" {
    "$ROOT/scripts/make-examples" .
    for folder in include src tests; do
        diff -r "make/$folder" "cmake/$folder"
        diff -r "make/$folder" "autotools/$folder"
    done
}

@test "the default project stays short" {
    "$ROOT/scripts/make-examples" .
    [ "$(cat make/src/* make/include/*/* | wc -l)" -lt 600 ]
    [ "$(grep -c . make/Makefile)" -le 110 ]
    [ "$(grep -c . cmake/CMakeLists.txt)" -le 110 ]
}

@test "values take their usual spellings" {
    for pair in CMake:cmake Makefile:make automake:autotools " MAKE :make"; do
        rm -rf p
        gvgen new p --build="${pair%:*}"
        holds p/gvgen.ini "build = ${pair#*:}"
    done
    for pair in sm_86:86 8.6:86 86-real:86 "90;80:80 90" "12.0, 9.0a,SM_75,75:75 90a 120"; do
        rm -rf p
        gvgen new p --arch="${pair%:*}"
        grep -qx "arch = ${pair#*:}" p/gvgen.ini
    done
}

@test "a malformed architecture is refused" {
    for arch in 8 8.66 sm_ ampere 860 86x '86)' 08; do
        run -2 gvgen new p --arch="$arch"
        says "is not a GPU architecture"
    done
}

@test "--dry-run lists exactly what a real run writes" {
    gvgen new p --dry-run --vcs=none | sed 's/^create //' | sort >"$HOME/planned"
    [ -z "$(ls -A)" ]
    gvgen new p --vcs=none
    find p -type f | sort | diff - "$HOME/planned"
}

@test "a destination that is in use is refused and left alone" {
    mkdir full hidden
    echo mine >full/notes.txt
    echo mine >hidden/.env
    echo mine >file
    ln -s nowhere dangling
    before=$(snapshot)
    for path in full hidden file dangling file/below; do
        run -1 gvgen new "$path"
        says "$path"
    done
    [ "$(snapshot)" = "$before" ]
}

@test "an empty folder, the current folder and missing parents all work" {
    mkdir empty here
    gvgen new empty/
    holds empty/gvgen.ini "name = empty"
    gvgen new a/b/deep
    holds a/b/deep/gvgen.ini "name = deep"
    cd here
    run -0 gvgen new .
    never_says "cd "
    holds gvgen.ini "name = here"
}

@test "the printed cd is quoted for the shell" {
    run -0 gvgen new "it's \$here/p"
    eval "${lines[1]}"
    [ -f gvgen.ini ]
}

@test "no repository is started inside one, unless asked for" {
    git init -q .
    gvgen new inner
    [ ! -e inner/.git ]
    gvgen new nested --vcs=git
    [ -d nested/.git ]
}

@test "GIT_DIR does not redirect the new repository" {
    GIT_DIR=$PWD/elsewhere gvgen new p
    [ -d p/.git ]
    [ ! -e elsewhere ]
}

@test "without git the default goes on, and --vcs=git is an error" {
    hide git
    run -0 gvgen new p
    says "git is not installed"
    run -1 gvgen new q --vcs=git
    [ ! -e q ]
}

@test "a failing git leaves nothing behind" {
    stand_in git <<<'[ "$1" != init ] || mkdir -p .git/objects; echo "fatal: no luck" >&2; exit 128'
    run -1 gvgen new a/b/p
    says "no luck"
    [ -z "$(ls -A)" ]
}

@test "a failed write leaves nothing behind, and keeps a folder that was there" {
    mkdir p
    run -1 bash -c 'ulimit -f 2; "$GVGEN" new p'
    says "cannot write"
    [ "$(find .)" = $'.\n./p' ]
}

@test "an unusable name is refused with the reason and a way out" {
    while IFS='|' read -r name reason; do
        run -2 gvgen new "$name"
        says "$reason"
        suggested=$(grep -o -- '--name=[^ ]*[^ .]' <<<"$output")
        gvgen new "$name" "$suggested" --dry-run >/dev/null
    done <<'END'
my proj|ASCII letters
项目|ASCII letters
2048|start with a letter
all|has a target of that name
test|CMake has a target
src|file or folder of that name
Makefile|Make uses that name
main.c|another kind of file
dnl|macro
rt|system library
END
    [ -z "$(ls -A)" ]
}

@test "text that is not one line of UTF-8 is refused" {
    run -2 gvgen new p --author=$'a\nb'
    says "line break"
    run -2 gvgen new p --description=$'caf\xe9'
    says "not UTF-8"
}

@test "text is escaped in the README only where Markdown would act on it" {
    gvgen new p --author="O'Neil <o@example.org>" --description='# <b>x</b> *y* [z](u) a_b 5 > 3'
    holds p/README.md "Author: O'Neil <o@example.org>"
    holds p/README.md '\# \<b>x\</b> \*y\* [z\](u) a_b 5 > 3'
}
