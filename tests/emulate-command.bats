#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2030,SC2031 # Bats sets stderr, and gives each test a shell of its own
# The command itself: what it builds, where it writes and how it reports. C files stand in for CUDA
# where they can, since they compile in a tenth of the time.
load helpers
load emulate

BANNER='gvgen: emulating CUDA on the CPU; this is not a GPU run'

setup() {
    isolate "$BATS_TEST_TMPDIR"
    unset REQUIRE_GPU CC CXX
}

# Usage: reporting PATH LINE... A C program whose lines, from line 3 on, write the journal themselves.
reporting() {
    cp "$ROOT/emulator/runtime/journal.h" "$ROOT/tests/fixtures/reporting.h" "$(dirname "$1")"
    put "$1" '#include "reporting.h"' 'int main(void) {' "${@:2}" '}'
}

@test "wrong usage exits with 2, and writes nothing" {
    printing a.c 1
    run -2 gvgen emulate
    says "this is not a gvgen project, and no files were given"
    run -2 gvgen emulate a.c 100
    says "The program's own arguments go after --."
    run -2 gvgen emulate notes.txt
    says "'notes.txt' is not a source file"
    run -2 gvgen emulate a.c --tests
    run -2 gvgen emulate a.c --ignore=race,out-of-bonds
    says "Did you mean 'out-of-bounds'?"
    run -2 gvgen emulate a.c --timeout=soon
    run -2 gvgen emulate a.c --define=1
    REQUIRE_GPU=1 run -2 gvgen emulate a.c
    says "REQUIRE_GPU=1 asks for a GPU"
    run -1 gvgen emulate b.cu
    says "there is no file 'b.cu'"
    [ "$(ls -A)" = a.c ]
}

@test "a missing compiler or binutils is named" {
    printing a.c 1
    CXX=no-such-compiler run -1 gvgen emulate a.c
    says "\$CXX names 'no-such-compiler', which was not found"
    hide addr2line
    run -1 gvgen emulate a.c
    says "Install binutils."
}

@test "the program keeps stdin, stdout and its arguments, and gvgen speaks on stderr" {
    put echo.c '#include <stdio.h>' 'int main(int n, char **words) {' \
        'printf("%c %d %s|%s\n", getchar(), n, words[1], words[2]); fputs("mine\n", stderr); return n - 3; }'
    put echo.h
    run -0 --separate-stderr emulate echo.c -- --tests 'b c.cu' <<<x
    [ "$output" = "x 3 --tests|b c.cu" ]
    [ "$stderr" = "$BANNER"$'\nmine\ngvgen: no kernel ran, no findings' ]
    run -1 emulate echo.h echo.c --json=r.json -- 1 2 3 4 <<<x
    says "skipping echo.h"
    last_line_is "gvgen: no kernel ran, no findings; the program exited with 2"
    [ "$(cat r.json)" = '{"exit": 2, "launches": 0, "findings": []}' ]
}

@test "mixed files in odd folders, with CRLF and a BOM, give a race's lines" {
    mkdir -p 'my läb/src' 'my läb/include' && cd 'my läb'
    put include/lab.h '#ifdef __cplusplus' 'extern "C"' '#endif' 'int launch(void);'
    printing src/-main.c 'launch() + twice(N)' '#include "lab.h"' 'int twice(int);'
    put src/twice.cpp 'extern "C" int twice(int x) { return *new int(2 * x); }'
    printf '%s\r\n' $'\xef\xbb\xbf#include "lab.h"' '__global__ void k(int *x) {' $'\t*x = threadIdx.x; // \e[2J' '}' \
        'int launch() { int *x; cudaMalloc(&x, 4); k<<<1, W>>>(x); return cudaFree(x); }' >'src/ké r.cu'
    NVCCFLAGS='-O3 -arch=sm_80 -Xptxas -v -D W=2 -std=c++11' run -1 emulate src/* --define=N=4 --json=r.json
    says $'\n8\n'
    says "  src/ké r.cu:3  "
    says $'\n      *x = threadIdx.x; // \\x1b[2J\n'
    last_line_is "gvgen: 1 kernel ran on the CPU, 1 finding"
    [ "$(findings_in r.json)" = "race src/ké r.cu:3 src/ké r.cu:3" ]
    NVCCFLAGS='-D W=2 -std=c++11' run -0 emulate src/* --define=N=4 --ignore=hang --ignore=RACE
    last_line_is "gvgen: 1 kernel ran on the CPU, no findings, 1 ignored"
}

@test "only what changed is compiled again, and a copy of the folder keeps the runtime" {
    put n.h '#define N 1'
    printing a.c N '#include "n.h"'
    emulate a.c
    stand_in cc <<EOF
echo "\$*" >>'$PWD/log'
exec '$(command -v cc)' "\$@"
EOF
    cp -a build/emulate elsewhere
    run -0 gvgen emulate a.c
    lacks log ' -c '
    put n.h '#define N 2'
    run -0 --separate-stderr gvgen emulate a.c --out=elsewhere
    [ "$output" = 2 ]
    [ "$(grep -c -- ' -c ' log)" = 1 ]
}

@test "the report merges repeats, and drops what the source shows to be harmless" {
    reporting a.c \
        'JournalPlace a = HERE("one writes");' \
        'JournalPlace b = HERE("another reads");' \
        'add("race", a, b)->count = 2; add("race", b, a); add("hang", a, NOWHERE)->count = 0;' \
        'JournalPlace c = HERE("waits"); c.may_be_waiting = true; while (0) {} add("race", a, c);' \
        'add("out-of-bounds", HERE("x[0][9]"), NOWHERE)->by_index = true;' \
        'add("out-of-bounds", HERE("by index"), NOWHERE)->by_index = true; add("out-of-bounds", HERE("past x"), a);' \
        'add("note", HERE(""), NOWHERE)->fix[0] = 0; journal()->launches = 5;'
    run -1 emulate a.c --json=r.json
    diff - <(echo "$output") <<EOF
$BANNER

race here, kernel k (3 times)
  a.c:3  one writes
      JournalPlace a = HERE("one writes");
  a.c:4  another reads
      JournalPlace b = HERE("another reads");
  Fix: mend it.

out-of-bounds here, kernel k
  a.c:8  past x
      $(sed -n 8p a.c)
  a.c:3  one writes
      JournalPlace a = HERE("one writes");
  Fix: mend it.

gvgen: note: a.c:9: kernel k: note here
gvgen: 5 kernels ran on the CPU, 2 findings
EOF
    [ "$(cat r.json)" = '{"exit": 0, "launches": 5, "findings": [{"kind": "race", "file": "a.c", "line": 3, "kernel": "k", "message": "race here; one writes; another reads. Fix: mend it.", "other": {"file": "a.c", "line": 4}}, {"kind": "out-of-bounds", "file": "a.c", "line": 8, "kernel": "k", "message": "out-of-bounds here; past x; one writes. Fix: mend it.", "other": {"file": "a.c", "line": 3}}]}' ]
}

@test "many findings are cut short on the screen, and a journal that was written over fails the run" {
    local many=()
    for _ in {1..23}; do many+=('add("misaligned", HERE("reads"), NOWHERE);'); done
    reporting a.c "${many[@]}" 'if (getenv("WILD")) { memset(journal(), 0xfe, sizeof(Journal)); _exit(0); }'
    run -1 emulate a.c --json=r.json
    says "And 3 more."
    [ "$(findings_in r.json | wc -l)" = 23 ]
    WILD=1 run -1 gvgen emulate a.c --json=r.json
    last_line_is "*; the program wrote over the emulator's records"
    findings_in r.json
}

@test "a signal is named, and an interrupted run still reports" {
    reporting a.c 'add("race", HERE("writes"), NOWHERE);' \
        'if (getenv("DIE")) raise(SIGKILL);' 'kill(getppid(), SIGTERM); pause();'
    DIE=1 run -1 emulate a.c --json=r.json
    last_line_is "*; the program was killed by signal 9 (Killed)"
    holds r.json '"exit": 137,'
    run -1 gvgen emulate a.c
    says "a.c:3  writes"
    last_line_is "gvgen: no kernel ran, 1 finding; the program was interrupted"
}

@test "--out and --json replace nothing of the user's, and nothing is written elsewhere" {
    printing src/a.c 1
    put mine/notes.txt mine
    put data.json '{"exit": "north"}'
    touch empty.cu
    local before
    before=$(snapshot)
    run -1 gvgen emulate src/a.c --out=mine
    says "'mine' holds files that gvgen emulate did not make"
    run -1 gvgen emulate src/a.c --out=src
    says "'src/a.c' is in 'src', where gvgen emulate replaces files"
    for file in data.json src/a.c empty.cu mine; do
        run -1 gvgen emulate src/a.c --json=$file
        says "$file' is not a report that gvgen emulate made"
    done
    TMPDIR=$PWD/missing run -0 --separate-stderr emulate src/a.c --out=../out --json=-
    [ "$output" = $'1\n{"exit": 0, "launches": 0, "findings": []}' ]
    [ "$(snapshot)" = "$before" ]
}

@test "gvgen init and the build leave an output folder alone" {
    printing a.c 1
    emulate a.c --out=out
    seed_runtime build/emulate
    hide nvcc
    gvgen init --build=make --name=lab --vcs=none
    lacks sources.mk emulat
    make CUDA=0 all clean
    [ -e build/emulate/.gvgen-emulate ]
}

@test "what is not emulated is a finding at its header and its first use, under either compiler" {
    put a.cu '#include <curand.h>' '#include <cublas_v2.h>' 'texture<float, 2> image;' 'int main() {' \
        'cublasHandle_t handle;' 'cublasCreate(&handle);' 'cudaDeviceProp p; p.colour = 1;' 'cudaMaloc(0, 0); }' \
        '__global__ void __cluster_dims__(2, 1, 1) k() {}'
    for compiler in g++ clang++; do
        need_in_ci $compiler
        CXX=$compiler run -1 gvgen emulate a.cu --json=r.json --ignore=unsupported
        says "the emulator lacks cuBLAS"
        says "the emulator lacks textures"
        says "the emulator lacks clusters of blocks"
        says "Did you mean 'cudaMalloc'?"
        never_says "error:"
        [ "$(findings_in r.json | xargs)" = "$(echo 'unsupported a.cu:'{2,3,5,7,8,9})" ]
        holds r.json '"exit": 1, "launches": 0,'
    done
}

@test "a library's header that is never used does no harm, even where a toolkit has it" {
    put usr/include/cublas_v2.h '#error the real one'
    put cuda/include/cuda_runtime_api.h '#error the real one'
    put cuda/include/cufft.h '#error the real one'
    printing a.c 1 '#include <cublas_v2.h>' '#include <cufft.h>' '#if __has_include(<cudnn_frontend.h>)' '#error' '#endif'
    C_INCLUDE_PATH=usr/include CPATH=cuda/include CFLAGS='-I cuda/include -Werror' LDLIBS='-lcublas -lcudart' run -0 emulate a.c
    put b.c 'int main(void) {' 'return cudaGraphLaunch(0, 0); }'
    CFLAGS=-std=gnu89 run -1 gvgen emulate b.c --json=r.json
    [ "$(findings_in r.json)" = "unsupported b.c:2" ]
}

@test "the user's own mistakes stay the compiler's errors" {
    put a.cpp '#include <curand.h>' 'int main() { return 0 }'
    put b.cpp 'int main() { CUDA_CHECK(cudaAdd(CUTOFF)); return cudaDeviceSynchronize(); }' 'int cudaAdd(int);'
    put c.c 'void cudaRun(void);' 'int main(void) { cudaRun(); }'
    put d.c '#include "cuda_utils.h"'
    for file in a.cpp b.cpp c.c d.c; do
        run -1 emulate $file --json=r.json
        says "$file:"
        says "gvgen: error: "
        [ "$(cat r.json)" = '{"exit": 1, "launches": 0, "findings": []}' ]
    done
    says "give the folder that has cuda_utils.h as --include=DIR"
}

@test "a new project runs with no toolkit and no build tool, from any of its folders" {
    SYSTEM=cmake project app
    hide nvcc make cmake
    seed_runtime build/emulate
    cd src
    run -0 gvgen emulate
    says "emulated on the CPU by gvgen"
    last_line_is "gvgen: * ran on the CPU, no findings"
    run -0 gvgen emulate ../tests/test_people.c
    run -2 gvgen emulate test_peple
    says "Did you mean 'test_people'?"
    [ ! -e build ]
}

@test "an adopted project's tests run where its build runs them, with its flags, on each build system" {
    hide nvcc
    for system in make cmake autotools; do
        mkdir "$BATS_TEST_TMPDIR/work/$system" && cd "$BATS_TEST_TMPDIR/work/$system"
        put inc/lab.h 'int answer(void);'
        put lib/answer.c '#include "lab.h"' 'int answer(void) { return N; }'
        printing main.c 'answer()' '#include "lab.h"'
        gvgen init --build=$system --name=lab --define=N=7 --vcs=none
        put tests/test_a.c '#include <stdio.h>' '#include "lab.h"' 'int main(void) { fopen("ran", "w"); return answer() - 7; }'
        put tests/test_b.c 'int main(void) { return 77; }'
        gvgen add source tests/*
        run -0 emulate --tests --json=r.json
        [ "$output" = "$BANNER"$'\nPASS: test_a\nSKIP: test_b\ngvgen: no kernel ran, no findings\n1 passed, 0 failed, 1 skipped' ]
        if [[ $system == make ]]; then [ -e ran ]; else [ -e build/ran ]; fi
        holds r.json '"exit": 0,'
    done
}

@test "a library file that cannot be built stops only the programs that need it" {
    put blas.c 'int blas(void) { return 0; }'
    printing main.c 'blas()' 'int blas(void);'
    hide nvcc
    gvgen init --build=make --name=lab --vcs=none
    run -0 gvgen emulate --tests
    says "the project has no tests"
    put tests/test_blas.c 'int blas(void);' 'int main(void) { return blas(); }'
    put tests/test_plain.c 'int main(void) { return 0; }'
    gvgen add source tests/*
    put blas.c '#include <cublas_v2.h>' 'int blas(void) { cublasHandle_t h; return 0; }'
    run -1 emulate --tests --json=r.json
    says "FAIL: test_blas (2 findings, could not be built)"
    says "test_plain runs without blas.c"
    last_line_is "1 passed, 1 failed, 0 skipped"
    [ "$(findings_in r.json | xargs)" = "unsupported blas.c:1 unsupported blas.c:2" ]
}

@test "edits to the build files count, and a build that fails does not stop the run" {
    printing main.c N '#ifndef N' '#define N 1' '#endif'
    hide nvcc
    for system in make cmake; do
        mkdir $system && cp main.c $system
        gvgen init $system --build=$system --name=lab --vcs=none
    done
    cd cmake
    echo 'target_compile_definitions(lab PRIVATE N=3)' >>CMakeLists.txt
    run -0 --separate-stderr emulate
    [ "$output" = 3 ]
    cd ../make
    put local.mk 'CUDA = 0' 'CPPFLAGS += -DN=2'
    run -0 --separate-stderr emulate lab
    [ "$output" = 2 ]
    put local.mk 'oops'
    run -0 --separate-stderr emulate main.c
    [ "$output" = 1 ]
    [[ $stderr == *"going without your local.mk"* ]]
}
