#!/usr/bin/env bats
# Input beyond docs/limits.md is refused within a cap on memory and time. template.bats has more.
load helpers

setup() {
    isolate "$BATS_TEST_TMPDIR"
    capped
}

@test "a huge gvgen.ini, config.ini or source list is refused" {
    project p --bare
    truncate -s 10G sources.mk
    run -1 gvgen add module m
    says "larger than 16 MB"
    truncate -s 10G gvgen.ini
    run -1 gvgen update
    says "larger than 1 MB"
    mkdir -p ~/.config/gvgen && truncate -s 10G ~/.config/gvgen/config.ini
    run -1 gvgen new ../q
    says "larger than 1 MB"
}

@test "a huge file that update would merge is refused" {
    project p --bare
    truncate -s 10G README.md
    run -1 gvgen update --license=MIT
    says "larger than 256 MB"
}

@test "a pipe in place of a file is refused, not waited on" {
    project p --bare
    rm sources.mk && mkfifo sources.mk
    run -1 gvgen add module m
    says "not a regular file"
}

@test "long text and long names are refused" {
    run -2 gvgen new p --description="$(printf '%02001d' 0)"
    says "longer than 2000 bytes"
    run -2 gvgen new "p$(printf '%064d' 0)"
    says "longer than 64 characters"
}

@test "a list of 50,000 files is read and changed" {
    project p --bare
    seq -f 'SOURCES += src/f%.0f.c' 50000 >>sources.mk
    gvgen add module m
    gvgen update --build=cmake
    [ "$(grep -c 'src/f' sources.cmake)" = 50000 ]
}

@test "init takes huge data, deep nesting and a pipe in its stride" {
    printing main.c 1 '#include "deep.h"'
    { echo '#if 0' && head -c 3000000 /dev/zero | tr '\0' '(' && echo && echo '#endif'; } >deep.h
    truncate -s 10G data.bin table.h
    mkfifo pipe.c
    run -0 gvgen init --build=make --name=p
    says "main.c has a main"
}
