#!/usr/bin/env bats
# CUDA's own syntax, which gvgen rewrites.
load helpers
load emulate

FORMS=("$BATS_TEST_DIRNAME"/emulate/language/*.cu)
EXPECTED=$'k<<<1, 1>>>() is text in mixed\n10 1 33 321654 3 34 1 115 2 3 42 22 2 cudaSuccess'

@test "launches, kernels and variables of every form run, under either compiler" {
    for compiler in gcc clang; do
        use_compiler $compiler
        run -0 --separate-stderr emulate "${FORMS[@]}"
        [ "$output" = "$EXPECTED" ]
    done
}

@test "they run unchecked too" {
    run -0 --separate-stderr emulate "${FORMS[@]}" --no-check
    [ "$output" = "$EXPECTED" ]
}

@test "a GPU gives the same" {
    need_gpu
    nvcc -w -arch=native -rdc=true --extended-lambda -o forms "${FORMS[@]}"
    run -0 ./forms
    [ "$output" = "$EXPECTED" ]
}
