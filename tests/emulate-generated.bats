#!/usr/bin/env bats
# Every kernel that gvgen writes runs here, on the CPU.
load helpers
load emulate

# Usage: run_every_kernel [PATTERN...]
run_every_kernel() {
    project myproj --with=bench
    for pattern; do gvgen add kernel "my_$pattern" --pattern="$pattern"; done
    # The emulator has no cuBLAS.
    samples=$(cd "$ROOT/templates/sample" && printf '%s\n' * | grep -vx cublas)
    for sample in $samples; do gvgen add sample "$sample"; done
    hide nvcc
    run -0 emulate --tests
    says "ran on the CPU, no findings"
    last_line_is "$((3 + $#)) passed, 0 failed, 0 skipped"
    run -0 gvgen emulate myproj
    says "verified on gpu (emulated on the CPU by gvgen)"
    for sample in $samples; do
        run gvgen emulate "$sample" --json=r.json
        holds r.json '"exit": 0,'
        echo "$sample $(findings_in r.json | cut -d' ' -f1 | xargs)" >>found
    done
    # That sample shows what a faulty kernel's error looks like.
    [ "$(grep ' .' found)" = "errors out-of-bounds" ]
}

# emulate-kernels.bats has the patterns, with the usual compiler.
@test "gcc: the default project and each sample" {
    use_compiler gcc
    run_every_kernel
}

@test "clang: the default project, each pattern and each sample" {
    use_compiler clang
    patterns=("$ROOT"/templates/pattern/*)
    run_every_kernel "${patterns[@]##*/}"
}

@test "a C++ library's kernel runs, and an off-by-one in it fails the tests" {
    project my-library --lang=c++ --kind=library --bare
    gvgen add kernel scale
    hide nvcc
    run -0 emulate --tests
    sed -i 's/if (i + k \* block_size < n)/if (i + k * block_size <= n)/' src/scale.cu
    run -1 gvgen emulate --tests --json=r.json
    says "FAIL: test_scale"
    [[ $(findings_in r.json) == "out-of-bounds src/scale.cu:"* ]]
}
