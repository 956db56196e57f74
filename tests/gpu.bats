#!/usr/bin/env bats
# What only a real GPU can show. tests/each-build/build.bats also runs on one where there is one.
load helpers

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
    for tool in "memcheck --leak-check full" initcheck racecheck synccheck; do
        read -ra words <<<"$tool"
        for program in myproj tests/test_vector_add_gpu; do
            run -0 compute-sanitizer --error-exitcode 1 --tool "${words[@]}" "build/$program"
        done
    done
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

@test "every pattern and sample is right, and clean under compute-sanitizer" {
    need_gpu
    need_program compute-sanitizer
    project myproj --bare
    for name in map grid2d reduce; do gvgen add kernel "my_$name" --pattern=$name; done
    for path in "$ROOT"/templates/sample/*; do gvgen add sample "${path##*/}"; done
    build
    run_tests
    run -0 build/errors
    for program in build/{add-ints,vector-add,managed,thread-index,device-query} build/tests/test_my_*; do
        for tool in "memcheck --leak-check full" initcheck racecheck synccheck; do
            read -ra words <<<"$tool"
            run -0 compute-sanitizer --error-exitcode 1 --tool "${words[@]}" "$program"
        done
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
