# shellcheck shell=bash
# Folders of existing code, for gvgen init. Each function fills the current folder.

# Usage: put PATH LINE...
put() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "${@:2}" >"$1"
}

# Usage: printing PATH EXPRESSION [LINE...]. A program that prints the number.
printing() {
    put "$1" '#include <stdio.h>' "${@:3}" "int main(void) { printf(\"%d\\n\", (int)($2)); return 0; }"
}

prints() {
    [[ $("build/$1") == "$2" ]] || fail "expected build/$1 to print $2"
}

# Variants in sibling folders, rival helpers in one, and files as people save them.
course_folder() {
    put common/twice.h 'int twice(int x);'
    put common/twice.c '#include "twice.h"' 'int twice(int x) { return 2 * x; }'
    for n in 1 2; do
        printing lab$n/src/main.c 'twice(answer()) + BONUS' '#include "twice.h"' '#include <lab.h>'
        put lab$n/include/lab.h 'int answer(void);' "#define BONUS ${n}00"
        put lab$n/src/answer.c '#include "lab.h"' "int answer(void) { return $n; }"
        printing lab$n/extra.c $n
        printing hw/part$n.c 'helper()' 'int helper(void);'
        put hw/part${n}_helper.c "int helper(void) { return 1$n; }"
    done
    printing own/own.c 'answer()' 'int answer(void) { return 7; }'
    printing test.c 'strnlen("abc", 9) + sqrt(getpid() ? 16 : 0) + M_PI' '#include <math.h>' '#include <string.h>' '#include <unistd.h>'
    printing checks.c 'done()' '#include <assert.h>' 'static int done(void) { int n = 0; assert(++n); return n; }'
    put old.c '// int main(void) {}' 'const char *text = "int main(void) {}";' '#if 0' 'int main(void) {}' '#endif'
    printf '\xef\xbb\xbf#include <stdio.h>\r\n/* \xd6\xd0\xce\xc4 */\r\nint main(void) { puts("8"); }\r\n' >01-saved.c
    printing twins.c 'one() + two()' 'int one(void), two(void);'
    put pair.c 'int one(void) { return 1; }'
    put pair.cc 'extern "C" int two() { return *new int(2); }'
    printing LOUD.CPP 'std::string("four").size()' '#include <string>'
    printing build/skipped.c 0
    printing .git/skipped.c 0
    put out/CMakeCache.txt && printing out/skipped.c 0
    ln -s .. lab1/loop && ln -s lab2 alias && ln -s nowhere dangling.c
    echo stale >twins.o && cp twins.o checks
}

course_works() {
    prints lab1 102 && prints lab2 204 && prints lab1_extra 1 && prints lab2_extra 2 &&
        prints part1 11 && prints part2 12 && prints own 7 && prints test 10 && prints checks 1 &&
        prints 01-saved 8 && prints twins 3 && prints LOUD 4 && [[ ! -e build/skipped && ! -e build/old ]]
}

# Its programs print the same with or without a GPU, unless REQUIRE_GPU=1 makes the kernels count.
cuda_folder() {
    put inc/run.h '#include <cuda_runtime.h>' '#include <stdlib.h>' \
        '#define START(kernel) int *d = 0, h = -1; cudaMalloc((void **)&d, 4); kernel<<<1, 1>>>(d)' \
        '#define RUN(kernel, expected) ({ START(kernel); cudaMemcpy(&h, d, 4, cudaMemcpyDefault); getenv("REQUIRE_GPU") ? h : expected; })'
    printing main.c 'on_cpu() + on_gpu() + on_cpp() + (cudaGetErrorString(cudaSuccess) != 0)' \
        '#include <cuda_runtime.h>' 'int on_cpu(void), on_gpu(void), on_cpp(void);'
    put add.c 'int on_cpu(void) { return 10; }'
    put add.cu '#include "run.h"' '#include "piece.cu"' 'extern "C" int on_gpu() { return RUN(piece, 200); }'
    put piece.cu '__global__ void piece(int *out) { *out = 200; }'
    put launch.cpp '#include "run.h"' '__global__ void fill(int *out) { *out = 3000; }' \
        'extern "C" int on_cpp() { return RUN(fill, 3000); }'
}

rdc_folder() {
    cuda_folder
    rm main.c add.c* launch.cpp piece.cu
    put far.cu '__constant__ int base = 40;' '__device__ int plus_two(int x) { return x + 2; }'
    printing far/far.cu 'RUN(near, 42)' '#include "run.h"' 'extern __constant__ int base;' '__device__ int plus_two(int x);' \
        '__global__ void near(int *out) { *out = plus_two(base); }'
    printing host.c 5
}

libraries_folder() {
    printing threads.c 'pthread_create(&t, 0, work, 0) + pthread_join(t, 0) + team()' '#include <pthread.h>' \
        'pthread_t t; static void *work(void *p) { return p; }' 'static int team(void) { int n = 0;' \
        '#pragma omp parallel num_threads(3) reduction(+ : n)' 'n++; return n; }'
    printing ranks.c 'MPI_Initialized(&flag) + flag + 6' '#include <mpi.h>' 'int flag;'
    printing blas.cpp 'cublasGetProperty(MAJOR_VERSION, &major) == 0' '#include <cublas_v2.h>' 'int major;'
    printing jit.cpp 'nvrtcVersion(&a, &b) + (fopen("jit_kernel.cu", "r") != 0)' '#include <nvrtc.h>' 'int a, b;'
    put jit_kernel.cu 'extern "C" __global__ void k(T *x) { *x = GIVEN_AT_RUN_TIME; }'
    printing driver.c 'cuInit(0)' '#include <cuda.h>'
}
