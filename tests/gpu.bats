#!/usr/bin/env bats
# What only a real GPU can show. tests/each-build/build.bats also runs on one where there is one.
load helpers
load signatures

# Runs each program under each of compute-sanitizer's four tools. racecheck's warnings count too.
all_tools_pass() {
    local tool words
    for tool in "memcheck --leak-check full" initcheck racecheck synccheck; do
        read -ra words <<<"$tool"
        printf '%s\n' "$@" | xargs -P4 -n1 compute-sanitizer --error-exitcode 1 --tool "${words[@]}" >"$HOME/tool.log" ||
            fail "$tool: $(<"$HOME/tool.log")" || return
        [ "$(grep -cE 'SUMMARY: 0 (errors|hazards)' "$HOME/tool.log")" = $# ] || fail "$tool: $(<"$HOME/tool.log")" || return
    done
}

with_device_call() {
    project myproj
    cp "$ROOT/tests/fixtures/device_call.cu" tests/
    echo 'TESTS += tests/device_call.cu' >>sources.mk
    build
    REQUIRE_GPU=1 run_tests
}

@test "vector_add is clean under compute-sanitizer" {
    need_gpu
    need_program compute-sanitizer
    with_device_call
    all_tools_pass build/myproj build/tests/test_vector_add_gpu
}

@test "vector_add is right above 2^31 and 2^32 elements" {
    need_gpu
    memory=$(nvidia-smi --query-gpu=memory.free --format=csv,noheader,nounits | head -1)
    ((memory > 36000)) || skip "this needs 36 GB of GPU memory"
    with_device_call
    run -0 build/tests/device_call 4294967301
    last_line_is "4294967301 right"
    run -0 build/myproj --size 2147483653 --device gpu
    last_line_is "vector_add: 2147483653 elements verified on gpu (*)"
}

@test "a hidden GPU means the CPU, and a CUDA error does not" {
    need_gpu
    project myproj
    build
    CUDA_VISIBLE_DEVICES='' run -0 build/myproj
    last_line_is "*verified on cpu (no CUDA device)"
    sed -i 's/block_size = 256/block_size = 2048/' src/vector_add.cu
    build
    run -1 build/myproj
    says "cudaGetLastError() failed"
    never_says verified
}

@test "the benchmark checks and reports every row" {
    need_gpu
    project myproj --with=bench
    build
    run -0 build/vector_add_bench 100003 100003
    for row in vector_add_device "grid-stride <<<10,512>>>" "device copy" "allocate per call"; do
        says "$row"
    done
}

@test "every sample is right, and clean under compute-sanitizer" {
    need_gpu
    need_program compute-sanitizer
    project myproj --bare
    for path in "$ROOT"/templates/sample/*; do gvgen add sample "${path##*/}"; done
    build
    run -0 build/errors
    all_tools_pass build/{add-ints,vector-add,managed,thread-index,device-query}
}

@test "every pattern is right in every type, and clean under compute-sanitizer" {
    need_gpu
    need_program compute-sanitizer
    project myproj --bare
    add_every_pattern
    cp "$ROOT/tests/fixtures/unaligned_histogram.cu" tests/
    enter_in_list test tests/unaligned_histogram.cu
    build
    run -0 run_tests
    last_line_is "24 passed, 0 failed, 0 skipped"
    all_tools_pass build/tests/unaligned_histogram build/tests/test_*_*
}

@test "kernels of random signatures are right, and clean under compute-sanitizer" {
    need_gpu
    need_program compute-sanitizer
    project my-library --bare --kind=library
    add_random_kernels "${SEED:-1}" "${ROUNDS:-24}"
    for number in 0 1 2; do gvgen add bench random$number; done
    run -0 build
    no_warnings_in "$output"
    run_tests
    all_tools_pass build/tests/test_random*
    for number in 0 1 2; do
        run -0 build/random${number}_bench
        last_line_is "device copy * GB/s"
    done
}

@test "the memcheck target passes, and fails on a write past the end" {
    need_gpu
    need_program compute-sanitizer
    for SYSTEM in make cmake autotools; do
        project "$HOME/$SYSTEM" --name=myproj --bare
        gvgen add kernel scale
        build
        target memcheck
        sed -i 's/if (i + k \* block_size < n)/if (i + k * block_size <= n)/' src/scale.cu
        run ! target memcheck
        grep -rq "Invalid __global__ write" build/tests/*.log - <<<"$output"
    done
}

@test "MPI ranks share the GPUs" {
    need_gpu
    need_program mpirun
    project myproj --with=mpi
    build
    run -0 on_ranks 3 build/vector_add_mpi --size 1000004 --device gpu
    says "vector_add: 1000004 elements verified on gpu (3 ranks, 3 with a GPU)"
}

@test "doctor runs a kernel, and explains errors 100 and 209" {
    need_gpu
    run -0 gvgen doctor
    says "compiled, linked and ran on"
    CUDA_VISIBLE_DEVICES='' run -0 gvgen doctor
    says "error 100"

    # A GPU runs neither the machine code nor the PTX of a later architecture.
    newest=$(nvcc --list-gpu-arch | sed 's/compute_//' | sort -n | tail -1)
    (($(nvidia-smi --query-gpu=compute_cap --format=csv,noheader | head -1 | tr -d .) < newest)) || skip "this GPU is the newest"
    project myproj --arch="$newest"
    run -1 gvgen doctor
    says "no-kernel-image"
    says "make CUDA_ARCH="
    build
    run -1 gvgen doctor --log=- < <(build/myproj 2>&1)
    says "1. no-kernel-image"
}

@test "with no nvidia-smi, as on a Jetson, each build and doctor still find the GPU" {
    need_gpu
    own=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader | tr -d . | sort -nu | xargs)
    hide nvidia-smi
    for SYSTEM in make cmake autotools; do
        project "$HOME/$SYSTEM" --name=myproj
        run -0 build
        says "architectures $own"$'\n'
        build/myproj --device gpu
        run -0 gvgen doctor
        says "machine code: $own;"
    done
}

@test "a C parent runs a kernel of a library with device linking, by either target" {
    need_gpu
    gvgen new solver --build=cmake --kind=library --rdc --vcs=none
    put use.c '#include <solver/vector_add.cuh>' \
        'int main(void) { float x = 1, sum = 0; solver_vector_add(&x, &x, &sum, 1); return sum != 2; }'
    put CMakeLists.txt 'cmake_minimum_required(VERSION 3.22)' 'project(parent C)' 'add_subdirectory(solver)' \
        'add_executable(one use.c)' 'target_link_libraries(one PRIVATE solver::static)' \
        'add_executable(other use.c)' 'target_link_libraries(other PRIVATE solver::solver)'
    for runtime in Static Shared; do
        cmake -S . -B $runtime -DCMAKE_CUDA_RUNTIME_LIBRARY=$runtime
        cmake --build $runtime -j4
        $runtime/one
        $runtime/other
    done
}
