#!/usr/bin/env bats
# What only a GPU can show of memcheck, profile, the libraries' checks and the debug build.
# shellcheck disable=SC2034 # the helpers read SYSTEM
load helpers

# Its tests are one with kernels, and one that never calls CUDA.
with_faults() {
    project myproj --bare "$@"
    put tests/test_device.c '#include <stdlib.h>' 'int main(void) { return getenv("HOST_FAILS") != 0; }'
    cp "$ROOT/tests/fixtures/sanitizer_faults.cu" tests/faults.cu
    enter_in_list test tests/faults.cu
}

sanitized_project() {
    need_gpu
    need_program compute-sanitizer
    with_faults
    build
}

# Usage: finds FAULT TOOL WORDS
finds() {
    FAULT=$1 run ! target memcheck "MEMCHECK_TOOLS=$2"
    says "faults failed under $2."
    says "$3"
}

profiled_project() {
    need_gpu
    need_program "$1"
    with_faults
    build
    run target profile "PROFILER=$1" PROGRAM=tests/faults
    [[ $output != *ERR_NVGPUCTRPERM* ]] || skip "the GPU's counters are forbidden here"
    [ "$status" = 0 ]
}

@test "make: right code passes under every tool, and a failure on the host still fails" {
    sanitized_project
    run -0 target memcheck MEMCHECK_TOOLS=all
    says "RACECHECK SUMMARY: 0 hazards"
    last_line_is "2 passed, 0 failed, 0 skipped"
    HOST_FAILS=1 run ! target memcheck
    says "1 passed, 1 failed, 0 skipped"
}

@test "make: racecheck fails a race between warps, and one within a warp" {
    sanitized_project
    finds racecheck racecheck "Race reported"
    finds warp racecheck "Race reported"
}

@test "make: synccheck fails a thread that is not in its mask" {
    sanitized_project
    finds synccheck synccheck "Barrier error"
}

@test "cmake: initcheck fails a read that plain memcheck passes" {
    SYSTEM=cmake
    sanitized_project
    FAULT=initcheck target memcheck
    finds initcheck initcheck "Uninitialized __global__ memory read"
    run -0 run_tests
    last_line_is "2 passed, 0 failed, 0 skipped"
}

@test "autotools: racecheck passes right code, and memcheck fails a write past the end" {
    SYSTEM=autotools
    sanitized_project
    target memcheck MEMCHECK_TOOLS=racecheck
    finds memcheck memcheck "Invalid __global__ write"
}

@test "ncu prints each kernel's figures, and leaves a report" {
    profiled_project ncu
    says "exchange("
    says Duration
    [ -s build/profile-1.ncu-rep ]
}

@test "nsys prints its tables, and leaves a report" {
    SYSTEM=cmake
    profiled_project nsys
    says cudaLaunchKernel
    [ -s build/profile-1.nsys-rep ]
}

@test "cuda-gdb stops in a kernel of the debug build that VS Code launches" {
    need_gpu
    need_program cuda-gdb
    need_program python3
    with_faults --with=vscode
    python3 "$ROOT/tests/fixtures/vscode.py" task 'debug build' 3>&-
    run -0 timeout 60 cuda-gdb -batch -ex 'set cuda break_on_launch application' -ex run -ex 'info args' build-debug/tests/faults
    says "faults.cu:"
    says "out = 0x"
}

@test "the libraries start, a wrong call is a failure, and a hidden GPU is an absence" {
    need_gpu
    need_cuda_libraries
    project myproj --bare --libs=cublas,cufft,curand,cusolver,cusparse,driver,nvrtc
    for file in library_checks.c driver_check.c; do
        cp "$ROOT/tests/fixtures/$file" src/
        list_line PROGRAMS src/$file
    done
    build
    run -0 build/library_checks
    diff - <(echo "$output") <<END
ok
ok
ok
ok
ok
ok
failed src/library_checks.c:39: (cublasStatus_t)7 failed: CUBLAS_STATUS_INVALID_VALUE (status 7)
failed src/library_checks.c:41: CUFFT_INVALID_SIZE failed: CUFFT_INVALID_SIZE (status 8)
failed src/library_checks.c:43: CURAND_STATUS_OUT_OF_RANGE failed: CURAND_STATUS_OUT_OF_RANGE (status 104)
failed src/library_checks.c:45: (cusolverStatus_t)29 failed: unknown status (status 29)
failed src/library_checks.c:47: (cusparseStatus_t)3 failed: CUSPARSE_STATUS_INVALID_VALUE (status 3)
failed src/library_checks.c:49: (calls++, nvrtcVersion(NULL, NULL)) failed: NVRTC_ERROR_INVALID_INPUT (status 3)
END
    run -0 build/driver_check
    last_line_is "failed src/driver_check.c:8: * failed: CUDA_ERROR_INVALID_DEVICE (status 101)"
    CUDA_VISIBLE_DEVICES='' run -0 build/driver_check
    last_line_is "absent src/driver_check.c:7: cuInit(0) failed: CUDA_ERROR_NO_DEVICE (no CUDA device)"
    CUDA_VISIBLE_DEVICES='' run -0 build/library_checks
    [ "$(grep -c '^absent .*(no CUDA device)$' <<<"$output")" = 10 ]
}

@test "the cublas sample falls into the trap, and then gets the product right" {
    need_gpu
    need_cuda_libraries
    project myproj --bare --libs=cublas
    gvgen add sample cublas
    build
    run -0 build/cublas
    [[ ${lines[3]} == [0-7]" of 8 elements correct" ]]
    diff - <(printf '%s\n' "${lines[@]:4}") <<END
B then A:
    7    9    4   15
   16   21   13   30
8 of 8 elements correct
END
}
