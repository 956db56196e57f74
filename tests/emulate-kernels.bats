#!/usr/bin/env bats
# The kernels of gvgen add run here, on the CPU: as generated, and made into the user's own.
load helpers
load emulate
load signatures

all_pass() {
    hide nvcc
    run -0 emulate --tests
    says "ran on the CPU, no findings"
    last_line_is "$1 passed, 0 failed, 0 skipped"
}

# Usage: change_marked FILE TEXT. Puts the text in place of its one marked line.
change_marked() {
    [ "$(grep -c 'CHANGE THIS LINE' "$1")" = 1 ]
    sed -i "/CHANGE THIS LINE/c $2" "$1"
}

# Usage: make_own KERNEL GPU_LINE CPU_LINE KNOWN_LINE
make_own() {
    change_marked "src/$1.cu" "$2"
    change_marked "src/$1_cpu.c" "$3"
    change_marked "tests/test_$1.c" "$4"
}

@test "every pattern passes in every type" {
    project p --bare
    add_every_pattern
    cp "$ROOT/tests/fixtures/unaligned_histogram.cu" tests/
    enter_in_list test tests/unaligned_histogram.cu
    all_pass 24
}

@test "random signatures pass" {
    project my-library --bare --kind=library --lang=c++
    add_random_kernels "${SEED:-1}" "${ROUNDS:-24}"
    all_pass $((${ROUNDS:-24} + 1))
}

@test "three marked lines make a kernel the user's own, even one that reads other elements" {
    project p --bare
    gvgen add kernel flip --pattern=grid2d
    formula='a[i % height * width + i / height]'
    make_own flip "results[k] = $formula;" "out[i] = $formula;" 'const float known_out[] = {1, 4, 2, 5, 3, 6};'

    gvgen add kernel reverse
    sed -i 's/? in\[i + k \* block_size\]/? in[n - 1 - i - k * block_size]/' src/reverse.cu
    make_own reverse 'return x;' 'out[i] = in[n - 1 - i];' 'const float known_out[] = {-3, 1, 0};'

    gvgen add kernel length --args='const double points[n][2], out double d[n]'
    formula='d[i] = hypot(points[2 * i], points[2 * i + 1]);'
    make_own length "$formula" "$formula" 'const double known_d[] = {2.2360679774998, 5, 7.8102496759067};'
    all_pass 4
}

@test "a wrong kernel fails its test, which says how" {
    project p --bare
    gvgen add kernel k --args='const int x[n], out int y[n]'
    change_marked src/k.cu 'y[i] = i < 1000 ? 2 * x[i] + 1 : -1;'
    run -1 emulate --tests
    says "check failed (n = 1025): 25 of 1025 elements are wrong"
    says "first at index 1000: gpu_y[i] is -1, but cpu_y[i] is "
    last_line_is "1 passed, 1 failed, 0 skipped"
}

@test "whichever call fails, the wrapper frees every buffer and says why; a negative size does nothing" {
    project p --bare
    gvgen add kernel k --args='const float a[n], out float b[n], float c[n], int n'
    cp "$ROOT/tests/fixtures/failing_calls.cu" .
    run -0 --separate-stderr emulate failing_calls.cu src/device.c --include=include --define=HAVE_CUDA
    [ "$output" = "7 calls failed in turn" ]
}
