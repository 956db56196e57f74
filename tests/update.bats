#!/usr/bin/env bats
load helpers

# Makes a project whose team file notes.txt then changes in its first line.
with_changed_template() {
    mkdir team
    seq 9 >team/notes.txt
    project myproj --template=team
    sed -i 's/^1$/one/' ../team/notes.txt
}

is_settled() {
    local before
    gvgen update --check
    before=$(snapshot)
    gvgen update
    [ "$(snapshot)" = "$before" ]
}

@test "a new project is up to date, and the manual's commands run" {
    project fresh
    is_settled
    cd .. && follow_manual update.md
}

@test "an untouched file is refreshed; --check and --dry-run only say so" {
    with_changed_template
    before=$(snapshot)
    run -1 gvgen update --check
    says notes.txt
    gvgen update --dry-run >../diff
    [ "$(snapshot)" = "$before" ]
    cp -r . ../patched
    (cd ../patched && git apply ../diff)
    run -0 gvgen update
    says "updated  notes.txt"
    cmp notes.txt ../patched/notes.txt
    holds notes.txt one
    is_settled
}

@test "edits are merged, in a CRLF checkout too, from any folder" {
    with_changed_template
    echo mine >>notes.txt
    echo '# my note' >>gvgen.ini
    find . -type f -exec sed -i 's/$/\r/' {} +
    sed -i '1s/^/\xef\xbb\xbf/' notes.txt gvgen.ini
    (cd src && gvgen update --arch=86)
    [ "$(cat notes.txt)" = "$(printf '\xef\xbb\xbf' && printf '%s\r\n' one {2..9} mine)" ]
    holds gvgen.ini $'arch = 86\r'
    holds gvgen.ini '# my note'
    holds cuda.mk $'?= 86\r'
    is_settled
}

@test "a conflict keeps both sides, and fails until it is settled" {
    with_changed_template
    sed -i 's/^1$/uno/' notes.txt
    sed -i 's/^version = .*/version = 0.0.1/' gvgen.ini
    run -1 gvgen update
    says "conflict notes.txt"
    [ "$(head -5 notes.txt | xargs)" = "<<<<<<< yours uno ======= one >>>>>>> gvgen" ]
    holds gvgen.ini "version = 0.0.1"
    before=$(snapshot)
    run -1 gvgen update
    run -1 gvgen update --check
    [ "$(snapshot)" = "$before" ]
    sed -i '1d; 3,5d' notes.txt
    gvgen update --check
    gvgen update
    lacks gvgen.ini 0.0.1
    [ "$(head -1 notes.txt)" = uno ]
}

@test "a binary conflict keeps both files" {
    mkdir team
    printf 'a\0' >team/logo
    project myproj --template=team
    printf 'b\0' >../team/logo
    printf 'c\0' >logo
    run -1 gvgen update
    cmp logo.gvgen-new ../team/logo
    holds logo c
    run -1 gvgen update --check
    rm logo.gvgen-new
    is_settled
}

@test "deleted files stay deleted, and a fix to a renamed one is shown" {
    with_changed_template
    mv notes.txt moved.txt
    rm .clangd src/person.c
    sed -i /src.person.c/d sources.mk
    run -0 gvgen update
    says "unplaced notes.txt"
    says $'\n-1\n+one\n'
    never_says .clangd
    holds .gvgen/unplaced/notes.txt.diff +one
    for file in notes.txt .clangd src/person.c; do [ ! -e $file ]; done
    is_settled
}

@test "a file of the user's in the way is left, until it is skipped" {
    project myproj
    echo mine >LICENSE
    ln -s /nonexistent .gitlab-ci.yml
    touch .github
    run -1 gvgen update --license=MIT --with=github,gitlab
    [ "$(grep -c ^blocked <<<"$output")" = 3 ]
    run -1 gvgen update --check
    echo "skip = LICENSE '.git*'" >>gvgen.ini
    gvgen update
    is_settled
    [ "$(cat LICENSE)" = mine ]
}

@test "each choice turns on and off, and off leaves nothing behind" {
    for SYSTEM in make cmake autotools; do
        on=("--with=bench,mpi,github" "--libs=cublas,m" --rdc --arch=86 --license=MIT)
        project "$HOME/$SYSTEM-on" --name=p "${on[@]}"
        project "$HOME/$SYSTEM" --name=p
        before=$(snapshot)
        gvgen update "${on[@]}"
        diff -r . "../$SYSTEM-on"
        gvgen update --with=-bench,+gitlab
        holds gvgen.ini "with = github gitlab mpi"
        gvgen update --with=none --libs=none --no-rdc --arch=native --license=none
        [ "$(snapshot)" = "$before" ]
    done
}

@test "a part that is turned off leaves its edited files" {
    project myproj --with=bench,github
    echo '// mine' | tee -a bench/* .github/workflows/ci.yml
    run -0 gvgen update --with=none
    [ "$(grep -c ^kept <<<"$output")" = 2 ]
    holds bench/vector_add_bench.cu mine
    lacks sources.mk bench
    is_settled
}

@test "another build system gets the hand-added files, and edited build files are kept aside" {
    project myproj --bare
    gvgen add sample hello
    echo 'int extra(void) { return 0; }' >src/extra.c
    echo 'int extra(void); int main(void) { return extra(); }' >src/main.c
    printf '# why\nSOURCES += src/extra.c\n' >>sources.mk
    echo '# mine' >>Makefile
    run -0 gvgen update --build=autotools
    says Makefile.gvgen-old
    holds Makefile.gvgen-old '# mine'
    holds sources.mk.gvgen-old '# why'
    for file in Makefile cuda.mk sources.mk; do [ ! -e $file ]; done
    SYSTEM=autotools build cuda=0
    build/myproj
    rm -r build
    sed -i 's/^build = .*/build = cmake/' gvgen.ini
    run -0 gvgen update
    says "removed  sources.am"
    says "left     configure"
    SYSTEM=cmake build cuda=0
    build/hello
    is_settled
}

@test "a move that cannot be whole is refused" {
    project myproj
    echo mine >CMakeLists.txt
    before=$(snapshot)
    run -1 gvgen update --build=cmake
    says "'CMakeLists.txt' is in the way"
    [ "$(snapshot)" = "$before" ]
    # shellcheck disable=SC2016
    echo 'SOURCES += $(wildcard more/*.c)' >>sources.mk
    run -1 gvgen update --build=autotools
    says "cannot carry this line"
    sed -i 's/^name = .*/name = other/' gvgen.ini
    run -1 gvgen update
    says "'name' cannot change"
}

@test "two runs at once take turns" {
    project myproj --bare
    for n in 1 2 3 4; do
        gvgen add module "m$n" &
        gvgen update "--with=+$(cut -d' ' -f$n <<<"github gitlab mpi devcontainer")" &
    done >/dev/null 2>&1 3>&-
    wait
    holds gvgen.ini "with = devcontainer github gitlab mpi"
    [ "$(grep -cE 'src/m[1-4].c|mpi_ranks' sources.mk)" = 5 ]
    is_settled
}

@test "a project of each released format updates and builds, and a newer format is refused" {
    for fixture in "$ROOT"/tests/fixtures/format-*/new-make; do
        cp -r "$fixture" "$HOME"
        cd "$HOME/${fixture##*/}"
        gvgen update
        is_settled
        gvgen add kernel scale
        build cuda=0
        build/myproj
    done
    sed -i 's/^format = .*/format = 99/; s/^version = .*/version = 7.0/' gvgen.ini
    run -1 gvgen update
    says "has format 99"
    says "gvgen 7.0"
}

@test "a cloned project cannot lead gvgen outside it" {
    mkdir secrets
    echo key >secrets/id
    project myproj
    outside=$(snapshot ../secrets)
    cp -r . ../clean
    echo 'template = ../secrets' >>gvgen.ini
    run -1 gvgen update
    says "confirm that once"
    [ ! -e id ]
    cp ../clean/gvgen.ini .
    ln -sf ../../../secrets/id .gvgen/base/cuda.mk.base
    run -1 gvgen update
    says "out of the project"
    cp --remove-destination ../clean/.gvgen/base/cuda.mk.base .gvgen/base
    ln -sf ../secrets/id cuda.mk
    ln -s ../secrets .github
    run -1 gvgen update --arch=86 --with=github
    never_says key
    [ "$(snapshot ../secrets)" = "$outside" ]
}

@test "lines that end in CR alone are read in gvgen.ini, and refused in a source list" {
    project p --bare
    tr '\n' '\r' <gvgen.ini >saved && mv saved gvgen.ini
    gvgen update --rdc
    gvgen update --check
    holds Makefile -dlink
    tr '\n' '\r' <sources.mk >saved && mv saved sources.mk
    run -1 gvgen update --build=cmake
    says "end in CR alone"
}

@test "an edit beside a changed line of a build file merges, and one of that line does not" {
    project myproj --bare
    sed -i 's/^NAME := .*/& # mine/' Makefile
    run -0 gvgen update --project-version=1.0.0
    says "merged   Makefile"
    [ "$(grep -A1 '^NAME' Makefile)" = "NAME := myproj # mine
VERSION := 1.0.0" ]
    sed -i 's/^VERSION := .*/VERSION := 9/' Makefile
    run -1 gvgen update --project-version=2.0.0
    says "conflict Makefile"
}
