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

@test "a gvgen.ini of 90,000 variables is read, with a template too" {
    put team/out.mustache '{{v90000}}'
    project p --bare --template=team --set v90000=0
    seq -f 'v%.0f = 1' 90000 >>gvgen.ini
    gvgen update --set v1=2
    [ "$(cat out)" = 1 ]
}

@test "init stops a compiler that floods it, and leaves that file out" {
    printing main.c 1
    put util.c '#include "a.h"'
    put a.h '#include "b.h"' '#include "c.h"'
    put b.h '#include "a.h"'
    put c.h '#include "a.h"'
    CC=gcc run -0 gvgen init --build=make --name=p
    says "util.c is left out."
    says "(the compiler was stopped after 8 MB of messages)"
    lacks sources.mk util.c
}

# A compiler that never ends on slow.c, and notes each try in ~/tries.
slow_compiler() {
    stand_in slow-cc <<'END'
case "$*" in *slow.c*) sleep 600 & echo $! >>~/tries && wait ;; *) exec cc "$@" ;; esac
END
    export CC=slow-cc
    printing main.c 1
    printing slow.c 2
}

has_ended() {
    for _ in {1..100}; do
        grep -qs '^State:.[^Z]' "/proc/$1/status" || return 0
        sleep 0.1
    done
    fail "process $1 still runs"
}

@test "init stops a compile that does not end, tries it once, and leaves that file out" {
    slow_compiler
    run -0 gvgen init --build=make --name=p --timeout=3
    says "slow.c is left out.
  slow.c: the compiler had not finished after 3 s. If it needs longer, raise --timeout."
    lacks sources.mk slow.c
    [ "$(wc -l <~/tries)" = 1 ]
    has_ended "$(cat ~/tries)"
    for time in 0 -1 1m '' 99999999999999999999; do run -2 gvgen init --timeout="$time"; done
}

@test "a signal that ends init ends its compilers too" {
    slow_compiler
    "$GVGEN" init --build=make --name=p 3>&- &
    until [ -s ~/tries ]; do sleep 0.1; done
    kill $!
    has_ended "$(cat ~/tries)"
}

@test "init reads 64 folders deep, and says where it stops" {
    printing "$(printf 'd/%.0s' {1..64})seen.c" 1
    printing "$(printf 'd/%.0s' {1..1500})unseen.c" 2
    run -0 gvgen init --build=make --name=p
    says "was skipped, since it is more than 64 folders deep"
    holds sources.mk /seen.c
    lacks sources.mk unseen.c
}

@test "init enters an excluded folder only for a header that is nowhere else" {
    need_in_ci strace
    printing main.c 1 '#ifdef _WIN32' '#include <windows.h>' '#endif'
    put vendor/include/lib.h '#define ANSWER 42'
    put vendor/broken.c 'not C'
    strace -o "$HOME/calls" -e trace=%file "$GVGEN" init --build=make --name=p --exclude=vendor --dry-run
    holds "$HOME/calls" main.c
    lacks "$HOME/calls" vendor/
    printing main.c ANSWER '#include "lib.h"'
    gvgen init --build=make --name=p --exclude=vendor
    holds sources.mk 'INCLUDE_DIRS += vendor/include'
}
