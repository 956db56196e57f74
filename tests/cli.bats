#!/usr/bin/env bats
# shellcheck disable=SC2154 # Bats sets stderr
load helpers

@test "--version prints the version" {
    run -0 gvgen --version
    [[ $output =~ ^gvgen\ [0-9]+\.[0-9]+\.[0-9]+$ ]]
}

@test "help goes to stdout, and the usage for no arguments to stderr" {
    run -0 --separate-stderr gvgen help
    says "Usage: gvgen COMMAND"
    [ -z "$stderr" ]
    run -2 --separate-stderr gvgen
    [ -z "$output" ]
    [[ $stderr == *"Usage: gvgen COMMAND"* ]]
}

@test "each way to ask for a command's help gives the same page" {
    run -0 gvgen help new
    says "--build=SYSTEM"
    [ "$(gvgen new --help)" = "$output" ]
    [ "$(gvgen new myproj -h)" = "$output" ]
    [ ! -e myproj ]
}

@test "help and list fit 80 columns" {
    for command in $(gvgen help | awk '/^  [a-z]/ { print $1 }'); do gvgen help "$command"; done >all
    gvgen help >>all
    gvgen list >>all
    run -0 awk 'length > 80' all
    [ -z "$output" ]
}

@test "list names the choices" {
    run -0 gvgen list
    for choice in make cmake autotools bench; do says "  $choice "; done
}

@test "a typo gets a suggestion" {
    run -2 gvgen nwe x
    says "Did you mean 'new'?"
    run -2 gvgen new x --biuld=make
    says "Did you mean '--build'?"
    run -2 gvgen new x --build=cmkae
    says "Did you mean 'cmake'?"
    [ ! -e x ]
}

@test "wrong usage exits with 2 and writes nothing" {
    for words in "" "a b" "a --build" "a --build --vcs=none" "a --bui=make" "a --dry-run=yes" \
        "a -b make" "a --vcs=svn" "a --with=nothing" "a --build="; do
        read -ra arguments <<<"$words"
        run -2 gvgen new "${arguments[@]}"
        says "error:"
    done
    [ -z "$(ls -A)" ]
}

@test "options go before or after the path, with = or a space" {
    gvgen new one/p --build=make --vcs=none
    POSIXLY_CORRECT=1 gvgen new --vcs none two/p --build make
    gvgen new --build=make --vcs=none -- -three/p
    diff -r one two
    diff -r one ./-three
}

@test "output that cannot be written is a failure" {
    run -1 bash -c '"$GVGEN" help >/dev/full'
    says "cannot write to standard output"
}

@test "colour appears only on a terminal, and not under NO_COLOR" {
    need_program script
    run -2 gvgen nothing
    never_says $'\e['
    TERM=xterm run script -qec "$GVGEN nothing" /dev/null
    says $'\e[31merror:'
    TERM=xterm NO_COLOR=1 run script -qec "$GVGEN nothing" /dev/null
    says "error:"
    never_says $'\e['
}

@test "control characters in arguments never reach the terminal" {
    run -2 gvgen $'\e[2Jboo'
    says '\x1b[2Jboo'
}
