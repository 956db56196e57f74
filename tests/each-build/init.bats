#!/usr/bin/env bats
load ../helpers

setup() {
    isolate "$BATS_TEST_TMPDIR"
    mkdir proj && cd proj || return
}

adopt() {
    gvgen init --build="$SYSTEM" --vcs=none "$@"
}

@test "a course folder builds, grows and moves, and none of its files change" {
    course_folder
    before=$(snapshot)
    run -0 adopt
    never_says "left out"
    [ -z "$(comm -23 <(echo "$before") <(snapshot))" ]
    run -0 gvgen update --check
    build cuda=0
    course_works
    run -0 nm build/lab1_extra
    never_says twice

    gvgen add module parser
    run_tests
    prints test 10
    run -0 gvgen stages lab2/src/answer.c
    prints stages/lab2 204

    build cuda=0 prefix="$HOME/usr"
    target install
    [ "$("$HOME/usr/bin/lab2")" = 204 ]

    list=$(sort sources.*)
    for other in make cmake autotools "$SYSTEM"; do gvgen update --build="$other"; done
    [ "$(sort sources.*)" = "$list" ]
}

@test "mixed files build: x.c beside x.cu, an included .cu, and a kernel in a .cpp" {
    need_nvcc
    cuda_folder
    run -0 adopt
    says "add.cu:2 includes it"
    says "launch.cpp:2 has kernel syntax"
    holds gvgen.ini "rdc = false"
    build "$(one_arch)"
    prints proj 3211
    run -0 gvgen stages launch.cpp
    prints stages/proj 3211
}

@test "a lone .cu file builds, and so does one that calls C++" {
    need_nvcc
    printing hello.cu 1
    adopt
    build "$(one_arch)"
    prints hello 1

    mkdir ../two && cd ../two
    printing main.cu 'value()' 'int value();'
    put value.cpp 'int value() { return VALUE; }'
    adopt --define=VALUE=2
    build "$(one_arch)"
    prints two 2
}

@test "device code that crosses files is linked" {
    need_nvcc
    rdc_folder
    run -0 adopt
    holds gvgen.ini "rdc = true"
    build "$(one_arch)"
    prints far 42
    prints host 5
    gvgen stages far/far.cu
}

@test "libraries follow from what is included and called" {
    need_nvcc
    need_in_ci mpicc
    need_cuda_libraries
    libraries_folder
    run -0 adopt
    says "loaded at run time"
    holds gvgen.ini "libs = cublas driver mpi nvrtc openmp pthread"
    build "$(one_arch)"
    prints threads 3
    prints ranks 6
    prints blas 1
    prints jit 1
    [ -x build/driver ]
}

@test "no main makes a library, which installs and links" {
    [[ $SYSTEM != autotools ]] || need_in_ci libtoolize
    put include/sum.h 'int sum(int a, int b);'
    put src/sum.c '#include "sum.h"' 'int sum(int a, int b) { return a + b; }'
    run -0 adopt
    says "no file has a main"
    build cuda=0 prefix="$HOME/usr"
    target install
    printing ../user.c 'sum(2, 3)' '#include <sum.h>'
    read -ra flags < <(PKG_CONFIG_PATH=$(echo "$HOME"/usr/lib*/pkgconfig) pkg-config --cflags --libs proj)
    cc ../user.c "${flags[@]}" -o build/user
    LD_LIBRARY_PATH=$(echo "$HOME"/usr/lib*) prints user 5
}

@test "a build file of that kind is a refusal that names it" {
    printing main.c 1
    case $SYSTEM in
    make) file=GNUmakefile ;;
    cmake) file=CMakeLists.txt ;;
    autotools) file=configure.ac ;;
    esac
    echo mine >"$file"
    before=$(snapshot)
    run -1 adopt
    says "'$file'"
    [ "$(snapshot)" = "$before" ]
}
