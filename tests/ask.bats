#!/usr/bin/env bats
# gvgen new's questions, through a real pseudo-terminal.
load helpers

setup() {
    isolate "$BATS_TEST_TMPDIR"
    need_in_ci python3
}

# Usage: converse [OPTION...] -- [PROMPT ANSWER]... Each answer is typed once its prompt shows.
converse() {
    NO_COLOR=1 timeout 60 python3 "$ROOT/tests/fixtures/converse.py" "$GVGEN" new "$@"
}

@test "Enter takes each default, and the printed command does the same" {
    run -0 converse -- 'Folder [myproj]' '' '[cmake]' '' '[c]' '' '[app]' ''
    says "gvgen new myproj --build=cmake --lang=c --kind=app"
    mkdir again && (cd again && gvgen new myproj --build=cmake --lang=c --kind=app)
    diff -r -x .git myproj again/myproj
}

@test "a bad answer is asked again" {
    mkdir myproj && touch myproj/mine
    run -0 converse -- '[myproj2]' myproj 'not an empty folder' 3d 'Try my-3d' 'a b/solver' \
        'Build system' mkae "Did you mean 'make'" Makefile Language CPP Kind lib
    says "gvgen new 'a b/solver' --build=make --lang=c++ --kind=library"
    [ -f "a b/solver/library.mk" ]
}

@test "options are not asked for, and config.ini gives the defaults" {
    put ~/.config/gvgen/config.ini 'build = autotools'
    run -0 converse --lang c++ --kind=app -- Folder p '[autotools]' ''
    says "gvgen new p --build=autotools --lang c++ --kind=app"
}

@test "Ctrl-D and Ctrl-C leave nothing" {
    run -1 converse -- Folder p 'Build system' $'\004'
    says "nothing written"
    run -130 converse -- Folder p 'Build system' $'\003'
    [ -z "$(ls -A)" ]
}

@test "without a terminal it never waits" {
    mkfifo ~/open
    run -2 timeout 60 "$GVGEN" new <>~/open
    says "no folder was given"
}
