#!/usr/bin/env bats
load ../helpers

@test "a built app builds after each removal, and takes the same names again" {
    project myproj
    for thing in "kernel scale" "module parser" "program my-tool" "test edges" "sample hello"; do
        read -ra words <<<"$thing"
        gvgen add "${words[@]}"
    done
    build cuda=0 prefix="$HOME/usr"
    gvgen remove kernel scale
    gvgen remove module parser
    gvgen remove program my-tool
    gvgen remove test edges
    gvgen remove sample hello
    gvgen remove demo
    gvgen add module scale
    gvgen add program parser
    target all
    REQUIRE_GPU='' run -0 run_tests
    says test_scale
    never_says test_edges
    never_says test_people
    run -0 build/myproj
    [[ $output == "myproj: running on cpu "* ]]
    target install
    [ "$(cd "$HOME/usr/bin" && echo *)" = "myproj parser" ]
    gvgen update --check
}

@test "a built library loses the names and headers that went, and can do without its program" {
    project myproj --kind=library --lang=c++
    gvgen add module parser
    build cuda=0 prefix="$HOME/usr"
    sleep 1
    echo '// Mine, so it is kept aside, and must not be installed.' >>include/myproj/parser.hpp
    gvgen remove module parser
    gvgen remove demo
    gvgen remove program myproj
    target all
    target install
    [ "$(cd "$HOME/usr/include/myproj" && echo *)" = device.h ]
    run -0 nm "$HOME"/usr/lib*/libmyproj.{a,so}
    says myproj_device_select
    never_says parser_example
    never_says vector_add
}

@test "a CUDA build goes on without a header that its dependency files name" {
    need_nvcc
    project myproj --bare
    gvgen add module parser
    put src/user.cu '#include "myproj/parser.h"' 'int user() { return parser_example(1); }'
    enter_in_list source src/user.cu
    build cuda=1 "$(one_arch)"
    run -1 gvgen remove module parser
    last_line_is "src/user.cu:2: *"
    sleep 1
    put src/user.cu 'int user() { return 1; }'
    target all
}

@test "a project from init builds without a program of several files, and with no shared code" {
    put main.c 'int main(void) { return 0; }'
    put lab/inc/lab.h 'int part(void), twice(int);'
    put lab/lab.c '#include <lab.h>' 'int main(void) { return twice(part()); }'
    put lab/part.c 'int part(void) { return 0; }'
    put old/old.c 'int part(void);' 'int main(void) { return part(); }'
    put old/part.c 'int part(void) { return 1; }'
    put twice.c 'int twice(int x) { return 2 * x; }'
    gvgen init --name=myproj --build="$SYSTEM" --vcs=none
    build cuda=0
    gvgen remove program lab
    gvgen remove module twice
    [ "$(find . -name '*.gvgen-old' | sort | xargs)" = \
        "./lab/lab.c.gvgen-old ./lab/part.c.gvgen-old ./twice.c.gvgen-old" ]
    target all
    run -1 build/old
    gvgen update --check
}
