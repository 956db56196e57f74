#!/usr/bin/env bats
load ../helpers

grow() {
    gvgen add kernel scale
    gvgen add kernel blend --pattern=grid2d
    gvgen add kernel sum --pattern=reduce
    gvgen add module parser
    gvgen add sample hello
    gvgen add sample add-ints
}

grows_and_passes() {
    project myproj "$@"
    build cuda=0
    grow
    target all
    run -0 build/hello
    [ ! -e build/add-ints ]
    REQUIRE_GPU='' run -0 run_tests
    says test_parser

    need_nvcc
    run -0 build cuda=1 "$(one_arch)"
    no_warnings_in "$output"
    [ -x build/add-ints ]
    run -0 run_tests
    says test_blend
    build/myproj
}

@test "a bare C project grows, with and without CUDA" {
    grows_and_passes --bare
}

@test "a C++ project grows in C++, with and without CUDA" {
    grows_and_passes --lang=c++
    [ -f src/parser.cpp ]
    [ -f src/scale_cpu.cpp ]
    run -0 build/myproj --size 5
    says "Year 2 student: Ada, age 20"
    last_line_is "vector_add: 5 elements verified on *"
}

@test "a CPU version can call the maths library, with CUDA off too" {
    for kind in app library; do
        project "$HOME/$kind" --bare --kind=$kind
        gvgen add kernel root --args='float x[n]'
        sed -i 's/2 \* x\[i\] + 1/powf(x[i], x[i])/' src/root_cpu.c
        sed -i 's/{3, 5, 7}/{1, 4, 27}/' tests/test_root.c
        build cuda=0
        REQUIRE_GPU='' run -0 run_tests
        says "1 passed, 0 failed, 1 skipped"
    done
}

@test "two branches that add neighbouring kernels merge and build" {
    project myproj --bare --lang=c++
    git init -qb main
    git add . && git commit -qm start
    git checkout -qb other
    gvgen add kernel ka && git add . && git commit -qm a
    git checkout -q main
    gvgen add kernel kb && git add . && git commit -qm b
    git merge -q --no-edit other
    build cuda=0
    REQUIRE_GPU='' run -0 run_tests
    says test_ka
    says test_kb
}

@test "the command that add suggests works before the first build, and is shorter after it" {
    project myproj --bare
    run -0 gvgen add module parser
    first=${lines[-1]#*with: }
    REQUIRE_GPU='' run -0 sh -c "$first" 3>&- 4>&-
    says test_parser
    run -0 gvgen add module lexer
    [[ ${lines[-1]} != *configure* && ${lines[-1]} != *" -S "* && $first == *"${lines[-1]#*with: }" ]]
}
