#!/usr/bin/env bats
load helpers

refused() {
    local before
    before=$(snapshot)
    run "-$1" gvgen add source "${@:3}"
    says "$2"
    [ "$(snapshot)" = "$before" ]
}

@test "each file takes the role that init would give it, from any folder" {
    project p --bare
    put vendor/inc/root.h 'double root(double x);'
    put vendor/root.c '#include <math.h>' '#include "root.h"' 'double root(double x) { return cbrt(x); }'
    printing src/cube.c 'root(27.5)' '#include <root.h>'
    printing samples/demo.cpp 1
    put tests/test_root.c '#include "root.h"' 'int main(void) { return root(8.5) < 2; }'
    cd vendor
    run -0 gvgen add source root.c inc/root.h ../src/cube.c ../samples/demo.cpp ../tests/test_root.c ../src/main.c
    [ "$output" = "inc/root.h is a header, which needs no line.
src/main.c is listed already.
vendor/root.c is shared by the programs and tests.
samples/demo.cpp is built as build/demo.
src/cube.c is built as build/cube, which is installed.
tests/test_root.c is built as build/tests/test_root.

Settings
  m             vendor/root.c:1 includes math.h
  -Ivendor/inc  src/cube.c:2 includes root.h

libs: none -> m
updated  Makefile
created  libraries.mk
updated  sources.mk" ]
    cd "$OLDPWD"
    gvgen update --check
    build cuda=0 prefix="$HOME/usr"
    prints cube 3
    run_tests
    target install
    [ "$(cd "$HOME/usr/bin" && echo *)" = "cube p" ]
}

@test "a file that needs no setting changes only the list, and --dry-run nothing" {
    project p --bare
    put src/a.cpp 'int a() { return 1; }'
    before=$(snapshot)
    gvgen add source src/a.cpp --dry-run
    [ "$(snapshot)" = "$before" ]
    run -0 gvgen add source src/a.cpp
    [ "$output" = "src/a.cpp is shared by the programs and tests.

change sources.mk" ]
    [ "$(diff <(echo "$before") <(snapshot) | grep -c '^>')" = 1 ]
}

@test "kernel syntax in a .cpp file, and device code across files, are noticed in each build" {
    need_nvcc
    for SYSTEM in make cmake autotools; do
        project "$HOME/$SYSTEM" --name=p --bare
        put src/far.cu '__device__ int far(int x) { return x; }'
        put src/near.cpp '__device__ int far(int x);' '__global__ void k(int *out) { *out = far(1); }'
        run -0 gvgen add source src/far.cu src/near.cpp
        says "src/near.cpp as CUDA  src/near.cpp:1 has kernel syntax"
        holds gvgen.ini "rdc = true"
        lacks gvgen.ini needs_cuda
        grep -E 'AS_CUDA.* src/near.cpp|cuda_sources \+= .stub/src/near.cpp.cu' sources.*
    done
}

@test "a program's own file joins that program, in each build" {
    for SYSTEM in make cmake autotools; do
        mkdir "$HOME/$SYSTEM" && cd "$HOME/$SYSTEM"
        printing one/one.c 'answer()' 'int answer(void);'
        put one/answer.c 'int answer(void) { return 1; }'
        printing two/two.c 'answer()' 'int answer(void);'
        put two/answer.c 'int answer(void) { return 2; }'
        printing three/three.c 3
        gvgen init --build=$SYSTEM --name=p --vcs=none
        printing three/three.c 'answer()' 'int answer(void);'
        put three/answer.c 'int answer(void) { return 33; }'
        run -0 gvgen add source three/answer.c
        says "three/answer.c is part of build/three."
        build cuda=0
        prints three 33
        prints one 1
    done
}

@test "a file that cannot be built is refused with its line, and nothing changes" {
    project p --bare
    put src/good.c 'int good;'
    put src/broken.c 'int broken(void) { return }'
    refused 1 "src/broken.c:1:" src/good.c src/broken.c
    put src/lost.c '#include "lost.h"'
    refused 1 "src/lost.c:1: the header lost.h is found nowhere" src/lost.c
    put src/twice.c 'const char *device_error(void) { return 0; }'
    refused 1 "It defines device_error, as src/device.c does." src/twice.c
    put src/needy.c 'int absent(void);' 'int needy(void) { return absent(); }'
    refused 1 "src/needy.c:2: uses absent, which no file here defines." src/needy.c
    put src/piece.c 'static int piece;'
    echo '#include "piece.c"' >>src/main.c
    refused 1 "not compiled alone: src/main.c:" src/piece.c
    put 'src/a b.c' 'int ab;'
    refused 1 "its path holds a space" 'src/a b.c'
    put ../outside.c 'int outside;'
    refused 1 "outside the project" ../outside.c
    refused 1 "there is no file" src/absent.c
    refused 2 "is a folder" src
    refused 2 "is not a source file" README.md
}

@test "the project's flags, --define and --include count in the trial" {
    project p --bare
    put ../far/far.h '#define FAR 1'
    put src/a.c '#include <far.h>' 'int a = FAR + GIVEN + FLAGGED;'
    printf '[flags]\nsrc/a.c = -DFLAGGED=1\n' >>gvgen.ini
    gvgen add source src/a.c --include=../far '--define=GIVEN=(1 + 2)'
    holds gvgen.ini "cppflags = '-DGIVEN=(1 + 2)'"
    holds sources.mk "INCLUDE_DIRS += ../far"
    build cuda=0
}

@test "C that needs POSIX or GNU names gets them, in each build" {
    for SYSTEM in make cmake autotools; do
        project "$HOME/$SYSTEM" --name=p --bare
        printing src/copy.c '*strdup("*")' '#include <string.h>'
        gvgen add source src/copy.c
        holds gvgen.ini "cflags = -std=gnu11"
        run -0 build cuda=0
        no_warnings_in "$output"
        prints copy 42
    done
    project ../other --bare
    put src/pi.c '#include <math.h>' 'double pi = M_PI;'
    run -0 gvgen add source src/pi.c
    says "src/pi.c compiles only with GNU extensions"
}

@test "a test that fails still fails: by assert, or in a file that registers itself" {
    project p --bare
    put vendor/x/tests/asserts.c '#include <assert.h>' 'int main(void) { assert(1 == 2); }'
    put tests/test_registered.cpp 'extern int cases;' 'static int mine = ++cases;'
    put runner.c 'int cases;' 'int main(void) { return cases; }'
    cc -c runner.c && ar rcs librunner.a runner.o && rm runner.c
    echo 'ldlibs = librunner.a' >>gvgen.ini
    run -0 gvgen add source vendor/x/tests/asserts.c tests/test_registered.cpp
    says "tests/test_registered.cpp has no main, so a package must give it one"
    holds gvgen.ini "vendor/x/tests/asserts.c = -UNDEBUG"
    gvgen update --check
    run ! make CUDA=0 check
    says "FAIL: build/tests/asserts"
    says "FAIL: build/tests/test_registered"
}

@test "a host file that cannot do without CUDA gets a note, and one that can gets none" {
    need_nvcc
    project p
    put src/count.c '#include <cuda_runtime.h>' 'int count(int *n) { return cudaGetDeviceCount(n); }'
    put src/gpu.cu 'extern "C" int on_gpu() { return 1; }'
    printing src/calls.c 'on_gpu()' 'int on_gpu(void);'
    printing src/fine.c 'vector_add(0, 0, 0, 0)' '#include "p/vector_add.cuh"'
    run -0 gvgen add source src/{count.c,gpu.cu,calls.c,fine.c}
    says "src/count.c includes cuda_runtime.h, so a build with CUDA off will fail."
    says "src/calls.c uses on_gpu, from src/gpu.cu, so a build"
    never_says "note: src/fine.c"
}
