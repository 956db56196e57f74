#!/usr/bin/env bats
# The emulator against a real GPU: each NAME.cu in emulate/api and emulate/device has beside it
# NAME.expected, which is what a GPU printed. To record one, keep the output of
# `nvcc -arch=sm_80 NAME.cu && ./a.out`.
load helpers
load emulate

CASES=$BATS_TEST_DIRNAME/emulate

# Usage: emulates_as_recorded FILE.cu [OPTION...]
emulates_as_recorded() {
    local program=$1 ignored
    mapfile -t ignored < <(sed -n '1s,^// ignore: ,--ignore=,p' "$program")
    if ! emulate "$@" "${ignored[@]}" --json=report.json >printed 2>report; then
        cat report
        fail "$program failed" || return
    fi
    diff -u "${program%.cu}.expected" printed || return
    [ -z "$(findings_in report.json)" ] || fail "$program has findings"
}

@test "the runtime API gives what it gave on a GPU" {
    use_compiler gcc
    for program in "$CASES"/api/*.cu; do
        emulates_as_recorded "$program"
    done
}

@test "the device's functions give what they gave on a GPU" {
    use_compiler gcc
    for program in "$CASES"/device/*.cu; do
        emulates_as_recorded "$program"
    done
}

@test "clang gives a GPU's results too" {
    use_compiler clang
    for name in api/memory device/atomics device/intrinsics device/print_order; do
        emulates_as_recorded "$CASES/$name.cu"
    done
}

@test "an unchecked run gives a GPU's results too" {
    use_compiler gcc
    for name in api/sticky device/grid_sync device/warp; do
        emulates_as_recorded "$CASES/$name.cu" --no-check
    done
}

@test "a GPU still gives the recorded results" {
    need_gpu
    for program in "$CASES"/{api,device}/*.cu; do
        nvcc -w -arch=sm_80 -o program "$program"
        ./program >printed || fail "$program failed"
        diff -u "${program%.cu}.expected" printed
    done
}
