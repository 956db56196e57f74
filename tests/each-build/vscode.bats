#!/usr/bin/env bats
# --with=vscode: each task is run as VS Code would run it.
# shellcheck disable=SC2016
load ../helpers

vscode() {
    with_memo python3 "$ROOT/tests/fixtures/vscode.py" "$@" 3>&- 4>&-
}

@test "the tasks build and test, and the launch gets a debug build whose faults are matched" {
    need_nvcc
    kind=app
    if [ "$SYSTEM" = autotools ]; then # libtool could leave a script in the program's place
        need_in_ci libtoolize
        kind=library
    fi
    project My.Proj-1 --bare --with=vscode --kind=$kind --arch=80
    put src/k.cu '' '__global__ void k() { int unused; }'
    enter_in_list source src/k.cu
    REQUIRE_GPU='' CUDA_VISIBLE_DEVICES='' run -0 vscode task test
    grep -E '^[01] passed, 0 failed, [01] skipped$' <<<"${lines[-1]}"

    VERBOSE=1 run -0 vscode task 'debug build'
    grep -E 'nvcc .* -G( |$)' <<<"$output"
    grep -x "PROBLEM nvcc warning $PWD/src/k.cu 2" <<<"$output"
    run -0 vscode programs tests/test_device
    [ "$output" = "debug build: $PWD/build-debug/My.Proj-1
debug build: $PWD/build-debug/tests/test_device" ]
    for program in My.Proj-1 tests/test_device; do
        readelf --debug-dump=info build-debug/$program | grep -q 'DW_AT_producer.* -O0'
    done

    put src/k.cu '' '' '__global__ void k() { missing(); }'
    run -1 vscode task 'debug build'
    grep -x "PROBLEM nvcc error $PWD/src/k.cu 3" <<<"$output"
    put src/k.cu
    put src/main.c '' '#include "missing.h"'
    run -1 vscode task build
    grep -x "PROBLEM gcc error $PWD/src/main.c 2" <<<"$output"
}

@test "init keeps your own files, and the launch then names no task of gvgen's" {
    printing answer.c 42
    put .vscode/tasks.json '// mine'
    put .vscode/settings.json '// mine too'
    gvgen init --build="$SYSTEM" --with=vscode --name=lab
    [ "$(cat .vscode/{tasks,settings}.json)" = $'// mine\n// mine too' ]
    run -0 vscode programs answer
    [ "$output" = "None: $PWD/build-debug/answer" ]
    run -1 git check-ignore .vscode/*

    gvgen add program tool
    gvgen update --check
    gvgen update --with=none
    [ "$(echo .vscode/*)" = ".vscode/settings.json .vscode/tasks.json" ]
}

@test "the tasks follow a move to this build system" {
    gvgen new fresh --name=p --build="$SYSTEM" --with=vscode
    gvgen new moved --name=p --build="$([ "$SYSTEM" = make ] && echo cmake || echo make)"
    (cd moved && gvgen update --with=+vscode && gvgen update --build="$SYSTEM")
    diff -r fresh/.vscode moved/.vscode
    python3 -m json.tool fresh/.vscode/extensions.json
}
