#!/usr/bin/env bats
# Every line that a source list can hold, in a project that gvgen new wrote.
# shellcheck disable=SC1003,SC2016
load ../helpers

@test "a C project takes C++ files and include folders with no run of gvgen" {
    project p --bare
    build cuda=0
    put vendor/answer.h '#define ANSWER 40'
    put near/answer.h '#define ANSWER 2'
    put src/boxed.cpp '#include <string>' '#include <answer.h>' \
        'extern "C" int boxed() { return static_cast<int>(std::string(ANSWER, 0).size()); }'
    put lib/two.cc '#include <answer.h>' 'extern "C" int two() { return ANSWER; }'
    printing src/main.c 'boxed() + two()' 'int boxed(void), two(void);'
    enter_in_list source src/boxed.cpp
    enter_in_list source lib/two.cc
    enter_in_list source vendor/answer.h
    list_line INCLUDE_DIRS vendor
    list_line INCLUDE_DIRS ./lib/:near/
    run -0 target all
    no_warnings_in "$output"
    prints p 42
    run -0 gvgen update --check
    run -0 gvgen stages
    prints stages/p 42
}

@test "a C library takes a C++ file, and its static users get the C++ runtime" {
    [[ $SYSTEM != autotools ]] || need_in_ci libtoolize
    project p --bare --kind=library
    build cuda=0 prefix="$HOME/usr"
    put src/boxed.cpp '#include <string>' 'extern "C" int p_boxed(int n) { return (int)std::string(n, 0).size(); }'
    enter_in_list source src/boxed.cpp
    target install
    printing user.c 'p_boxed(42)' 'int p_boxed(int);'
    link_with_installed p user.c
    prints shared 42
    prints static 42
}

@test "OpenMP reaches a C++ file in a C project" {
    project p --bare --libs=openmp
    put src/team.cpp 'extern "C" int team() { int n = 0;' '#pragma omp parallel num_threads(3) reduction(+ : n)' 'n++; return n; }'
    printing src/main.c 'team()' 'int team(void);'
    enter_in_list source src/team.cpp
    build cuda=0
    prints p 3
}

@test "a project with no C++ file needs no C++ compiler" {
    project p --bare
    hide c++ g++ clang++ gpp x86_64-linux-gnu-g++
    export CXX=/nonexistent/c++
    build cuda=0
    build/p
}

@test "lines in Make's spelling build, or stop the build until gvgen update rewrites them" {
    need_nvcc
    project p --bare
    put src/launch.cpp '__global__ void fill(int *out) { *out = 1; }' 'extern "C" int launch() { return 7; }'
    put src/LOUD.CPP 'extern "C" int loud() { return *new int(30); }'
    put tools/part.c 'int part(void) { return 100; }'
    printing tools/tool.c 'launch() + loud() + part()' 'int launch(void), loud(void), part(void);'
    put tests/pair.c 'int part(void); int main(void) { return part() != 100; }'
    cat >>"$(echo sources.*)" <<'END'
SOURCES += src/launch.cpp # has a kernel
AS_CUDA += src/launch.cpp
SOURCES += src/LOUD.CPP
PROGRAMS += my-tool
INSTALLED += my-tool
TESTS += both
my-tool_SOURCES += tools/tool.c tools/part.c
both_SOURCES += tests/pair.c tools/part.c
END
    if [[ $SYSTEM != make ]]; then
        run ! build "$(one_arch)"
        says "gvgen update"
        run -1 gvgen update --check
        run -0 gvgen update
        [ "$output" = "updated  $(echo sources.*)
Updated." ]
        holds sources.* '# has a kernel'
    fi
    gvgen update --check
    build "$(one_arch)" prefix="$HOME/usr"
    prints my-tool 137
    run -0 run_tests
    says both
    target install
    [ "$(cd "$HOME/usr/bin" && echo *)" = "my-tool p" ]

    for other in make cmake autotools make; do gvgen update --build=$other; done
    diff <(grep '^[^#]' sources.mk | sort) - <<'END'
AS_CUDA += src/launch.cpp
INSTALLED += my-tool
PROGRAMS += my-tool
PROGRAMS += src/main.c
SOURCES += src/LOUD.CPP
SOURCES += src/device.c
SOURCES += src/launch.cpp
TESTS += both
TESTS += tests/test_device.c
both_SOURCES += tests/pair.c
both_SOURCES += tools/part.c
my-tool_SOURCES += tools/part.c
my-tool_SOURCES += tools/tool.c
END
}

@test "a line that the build cannot honour stops it, and update names it too" {
    project p --bare
    build cuda=0
    list=$(echo sources.*)
    cp "$list" "$HOME/list"
    touch src/x.c src/x.f90
    shared=SOURCES
    [[ $SYSTEM != autotools ]] || shared=host_sources
    while IFS='|' read -r variable word reason; do
        cp "$HOME/list" "$list"
        [[ $SYSTEM != cmake ]] || sleep 1
        list_line "$variable" "$word"
        [[ $SYSTEM != autotools ]] || sed -i 's/^lost_SOURCES +=/lost_SOURCES =/' "$list"
        run ! target all
        says "$list:$(wc -l <"$list"): $reason"
        says "gvgen update"
        run -1 gvgen update --check
        says "$list:$(wc -l <"$list"): $reason"
    done <<END
$shared|src/x.f90|nothing compiles src/x.f90.
SRCS|src/x.c|nothing reads SRCS.
INCLUDE_DIR|vendor|nothing reads INCLUDE_DIR.
lost_SOURCES|src/x.c|no line lists the program of lost_SOURCES
INCLUDE_DIRS|-Ivendor|INCLUDE_DIRS takes folders
sources|src/x.c|nothing reads sources.
OPTIONS|-O3|nothing reads OPTIONS.
END
    cp "$HOME/list" "$list"
    target all
}

@test "a helper variable, a commented program and a rule of one's own stop nothing" {
    project p --bare
    put src/one.c 'int one(void) { return 1; }'
    printing src/main.c 'one()' 'int one(void);'
    touch src/notes.txt
    case $SYSTEM in
    make) printf '%s\n' 'MINE = src/one.c' 'SOURCES += $(MINE)' '# PROGRAMS += off' 'off_SOURCES = src/one.c' ;;
    cmake) printf '%s\n' 'set(MINE' '  src/one.c)' 'list(APPEND SOURCES ${MINE} src/notes.txt)' ;;
    autotools) printf '%s\n' 'MINE = \' '  src/one.c' 'host_sources += $(MINE)' ;;
    esac >>"$(echo sources.*)"
    [[ $SYSTEM != cmake ]] || echo 'set_source_files_properties(src/notes.txt PROPERTIES HEADER_FILE_ONLY ON)' >>CMakeLists.txt
    build cuda=0
    prints p 1
    gvgen update --check
}

@test "files of one name in two languages build, if need be after gvgen update" {
    need_nvcc
    project p --bare
    gvgen add program scale
    gvgen add kernel scale
    put src/pair.c 'int one(void) { return 1; }'
    put src/pair.cpp 'extern "C" int two() { return 2; }'
    printing src/scale.c 'one() + two() + (scale_device != 0)' '#include "p/scale.cuh"' 'int one(void), two(void);'
    enter_in_list source src/pair.c
    enter_in_list source src/pair.cpp
    if [[ $SYSTEM == autotools ]]; then
        run ! build "$(one_arch)"
        says "src/pair.cpp would have the object of src/pair.c."
        gvgen update
    fi
    build "$(one_arch)"
    prints scale 4
}
