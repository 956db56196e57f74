#!/usr/bin/env bats
# A generated build neither removes nor overwrites a file of the user's.
load ../helpers

@test "newer lex, yacc and CWEB files replace no source, and -j clean all leaves a program" {
    project p --bare
    touch -d '-1 hour' src/* tests/*
    for file in src/main.l src/device.y tests/test_device.w tests/test_device.ch "$(echo sources.*).sh"; do
        put "$file" '%%'
    done
    [[ $SYSTEM != cmake ]] || rm tests/*.ch # CMake's own Makefiles leave the CWEB rule on
    before=$(snapshot src && snapshot tests && cksum sources.*)
    build cuda=0
    REQUIRE_GPU='' run_tests
    [ "$(snapshot src && snapshot tests && cksum sources.*)" = "$before" ]

    # A slow rm shows the race every time.
    stand_in rm <<<"case \"\$*\" in *obj* | *' p') sleep 0.5 ;; esac; exec $(type -P rm) \"\$@\""
    target clean all
    build/p
}

@test "a script where a program would go stops the build, and clean" {
    project p --bare
    put build/p '#!/bin/sh' 'echo mine'
    run ! build cuda=0
    says "The build would overwrite your "
    run ! target clean
    [ "$(sh build/p)" = mine ]
}

@test "a Makefile of the user's in the build folder is not overwritten" {
    project p --bare
    put build/Makefile 'mine:'
    if [ "$SYSTEM" = make ]; then
        build cuda=0
    else
        run ! build cuda=0
        says "The build would overwrite your Makefile, in $PWD/build. Move it, or build in another folder."
    fi
    [ "$(cat build/Makefile)" = mine: ]
}
