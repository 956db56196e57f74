#!/usr/bin/env bats
# CUBLAS_TRY and its kin, and the cublas sample. tests/gpu-tools.bats has them on a GPU.
load helpers

ALL=cublas,cufft,curand,cusolver,cusparse,driver,nvrtc

# Which status a library gives for a missing GPU, and why it is missing, differ between machines.
reports_no_gpu() {
    CUDA_VISIBLE_DEVICES='' run -0 "$1"
    output=$(grep -E '^(ok|absent|failed)' <<<"$output") # cuSPARSE has words of its own
    diff - <(sed -E 's/ \(no (NVIDIA driver|CUDA device)[^)]*\)$/ (no GPU)/; s/[^ ]*checks\.c[pu]*:/LINE /
        1,5s/failed: CU[A-Z_]+ /failed: NAME /; 3s/LINE .* failed/LINE curand failed/' <<<"$output") <<END
absent LINE 20: cublasCreate(&blas) failed: NAME (no GPU)
absent LINE 22: cufftPlan1d(&plan, 8, CUFFT_C2C, 1) failed: NAME (no GPU)
absent LINE curand failed: NAME (no GPU)
absent LINE 28: cusolverDnCreate(&solver) failed: NAME (no GPU)
absent LINE 30: cusparseCreate(&sparse) failed: NAME (no GPU)
ok
absent LINE 39: (cublasStatus_t)7 failed: CUBLAS_STATUS_INVALID_VALUE (no GPU)
absent LINE 41: CUFFT_INVALID_SIZE failed: CUFFT_INVALID_SIZE (no GPU)
absent LINE 43: CURAND_STATUS_OUT_OF_RANGE failed: CURAND_STATUS_OUT_OF_RANGE (no GPU)
absent LINE 45: (cusolverStatus_t)29 failed: unknown status (no GPU)
absent LINE 47: (cusparseStatus_t)3 failed: CUSPARSE_STATUS_INVALID_VALUE (no GPU)
failed LINE 49: (calls++, nvrtcVersion(NULL, NULL)) failed: NVRTC_ERROR_INVALID_INPUT (status 3)
END
}

@test "the macros serve C, C++ and CUDA, and tell a missing GPU from a failure" {
    need_cuda_libraries
    project myproj --bare --libs=$ALL
    for suffix in c cpp cu; do
        cp "$ROOT/tests/fixtures/library_checks.c" src/${suffix}_checks.$suffix
        list_line PROGRAMS src/${suffix}_checks.$suffix
    done
    cp "$ROOT/tests/fixtures/driver_check.c" src/
    list_line PROGRAMS src/driver_check.c
    run -0 build "$(one_arch)" 'CFLAGS=-O2 -Wconversion -Wshadow' 'CXXFLAGS=-O2 -Wconversion -Wshadow'
    no_warnings_in "$output"
    for suffix in c cpp cu; do reports_no_gpu build/${suffix}_checks; done

    stub=$(grep -oE -- '-L[^ ]*/stubs' build/obj/settings | head -1)
    ln -s "${stub#-L}/libcuda.so" "$HOME/libcuda.so.1"
    LD_LIBRARY_PATH=$HOME run -0 build/driver_check
    last_line_is "absent src/driver_check.c:7: cuInit(0) failed: * (no NVIDIA driver*)"
}

@test "a released project gets working macros, and its helpers stay as they are" {
    need_cuda_libraries
    cp -r "$ROOT/tests/fixtures/format-1/new-make" old && cd old
    gvgen update --libs=$ALL
    gvgen update --check
    for file in device.c cuda_check.h; do cmp src/$file "$ROOT/tests/fixtures/format-1/new-make/src/$file"; done
    cp "$ROOT/tests/fixtures/library_checks.c" src/
    list_line PROGRAMS src/library_checks.c
    build "$(one_arch)"
    reports_no_gpu build/library_checks
}

@test "a library's names carry its prefix, and the headers reach its tarball" {
    need_cuda_libraries
    need_in_ci libtoolize
    for SYSTEM in make cmake autotools; do
        project "$HOME/$SYSTEM" --name=my-lib --kind=library --bare --libs=$ALL --project-version=1.0.0
        build cuda=0
        target dist
        tar -tf build/my-lib-1.0.0.tar.gz >listing
        for file in src/{library,cublas,driver}_check.h scripts/cuda-tools; do holds listing "/$file"; done
    done
    printf '#include "%s"\n' src/*_check.h >all.cu
    echo 'MyLibDeviceStatus f() { CU_TRY(cuInit(0)); return MY_LIB_DEVICE_OK; }' >>all.cu
    nvcc -Iinclude -c all.cu
}

@test "a library that is turned off takes its header, unless you edited it" {
    project myproj --libs=m
    [ "$(echo src/*_check.h)" = src/cuda_check.h ]
    gvgen update --libs=+cublas,+cufft,+curand
    echo '/* mine */' >>src/cufft_check.h
    run -0 gvgen update --libs=-cublas,-cufft
    says "removed  src/cublas_check.h"
    says "kept     src/cufft_check.h"
    [ "$(echo src/*_check.h)" = "src/cuda_check.h src/cufft_check.h src/curand_check.h src/library_check.h" ]
    gvgen update --libs=none
    [ "$(echo src/*_check.h)" = "src/cuda_check.h src/cufft_check.h" ]
    gvgen update --libs=cufft
    holds src/cufft_check.h mine
    [ -f src/library_check.h ]
    gvgen update --check
}

@test "a project from init gets the macros only once it has the helpers" {
    need_cuda_libraries
    printing answer.c 42
    gvgen init --build=make --name=lab --libs=cufft
    gvgen update --libs=+curand
    [ ! -e src ]
    gvgen add kernel scale
    gvgen update --check
    gvgen update --libs=+cublas
    gvgen update --check
    printing answer.c 'CUBLAS_FAILED(CUBLAS_STATUS_SUCCESS) + CUFFT_FAILED(CUFFT_INVALID_PLAN)' \
        '#include "src/cublas_check.h"' '#include "src/cufft_check.h"'
    make build/answer CUDA_ARCH=80
    prints answer 1
    gvgen update --libs=none
    [ "$(echo src/*_check.h)" = src/cuda_check.h ]
}

@test "the cublas sample compiles with the command in its comment, and skips with no GPU" {
    need_cuda_libraries
    project myproj --bare --libs=cublas
    gvgen add sample cublas
    run -0 sh -c "$(sed -n 's,^// *nvcc -arch=native,nvcc -arch=sm_80 -Xcompiler=-Wall,p' samples/cublas.cu)"
    [ -z "$output" ]
    CUDA_VISIBLE_DEVICES='' run -77 ./cublas
    last_line_is "cublas: needs a GPU, and found no *"
}
