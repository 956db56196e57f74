#!/usr/bin/env bats
# A generated build survives what git does to its files.
load ../helpers

# Says each line of the source list twice, and then the whole list again.
repeat_lines() {
    local list
    list=$(echo sources.*)
    sed p "$list" | cat - "$list" >"$HOME/repeated"
    cp "$HOME/repeated" "$list"
}

@test "repeated lines in the list do no harm to a library, or to update" {
    [[ $SYSTEM != autotools ]] || need_in_ci libtoolize
    project p --bare --kind=library
    plain=$(cat sources.*)
    repeat_lines
    run -0 build cuda=0 prefix="$HOME/usr"
    never_says "more than once"
    REQUIRE_GPU='' run -0 run_tests
    [ "$(grep -cE '^(PASS|SKIP): |Test +#' <<<"$output")" = 1 ]
    target install
    gvgen update --check
    for other in make cmake autotools "$SYSTEM"; do gvgen update --build="$other"; done
    [ "$(cat sources.*)" = "$plain" ]
}

@test "repeated lines do no harm to programs with files of their own" {
    for n in 1 2; do
        printing lab$n/main.c 'answer()' 'int answer(void);'
        put lab$n/answer.c "int answer(void) { return $n; }"
    done
    gvgen init --build="$SYSTEM" --name=p --vcs=none
    repeat_lines
    build cuda=0 prefix="$HOME/usr"
    target install
    [ "$("$HOME/usr/bin/lab2")" = 2 ]
}

@test "a missing file and conflict markers are named with their line, and a BOM builds or is named" {
    project p --bare
    list=$(echo sources.*)
    build cuda=0
    sleep 1
    mv src/device.c ..
    run ! target all
    says "$list:4: src/device.c is missing. Unless a rule makes it, restore it or take it off the list."
    run -1 gvgen update --check
    says "$list:4: src/device.c is missing"
    mv ../device.c src

    cp "$list" ../list
    sed -i '4s/.*/<<<<<<< HEAD\n&\n=======\n>>>>>>> other/' "$list"
    run ! target all
    says "$list:4: unresolved merge conflict. Keep the lines that you want, and delete the markers."

    tr '\n' '\r' <../list >"$list"
    run ! target all
    says "$list:1: the lines end in CR alone."

    sed '1s/^/\xef\xbb\xbf/; s/$/\r/' ../list >"$list"
    if [ "$SYSTEM" = autotools ]; then
        for command in 'target all' ./autogen.sh 'gvgen update --check' 'gvgen doctor'; do
            read -ra words <<<"$command"
            run ! "${words[@]}"
            says "sources.am:1: Automake cannot read a byte order mark"
        done
        cp ../list "$list"
    fi
    target all
    build/p
    gvgen update --check
}

@test "a clone with core.autocrlf=true builds, installs, grows and is up to date" {
    [[ $SYSTEM != autotools ]] || need_in_ci libtoolize
    put 'team/tools/my job' '#!/bin/sh' true
    gvgen new origin --name=p --build="$SYSTEM" --bare --kind=library --rdc --template="$PWD/team"
    git -C origin add . && git -C origin commit -qm start
    git clone -q -c core.autocrlf=true origin clone && cd clone
    holds src/device.c $'\r'
    while read -r script; do lacks "$script" $'\r'; done < <(git grep -l '^#!/' -- ':!.gvgen')
    gvgen update --check
    gvgen add module m
    build cuda=0 prefix="$HOME/usr"
    REQUIRE_GPU='' run_tests
    target install
    [ "$(git ls-files --others --exclude-standard | xargs)" = ".gvgen/added/module-m.ini include/p/m.h src/m.c tests/test_m.c" ]
}
