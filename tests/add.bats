#!/usr/bin/env bats
load helpers

@test "add kernel names its files, from any subfolder" {
    project myproj
    cd include/myproj
    run -0 gvgen add kernel scale-rows
    [ "$(head -5 <<<"$output")" = "create include/myproj/scale_rows.cuh
create src/scale_rows.cu
create src/scale_rows_cpu.c
create tests/test_scale_rows.c
change sources.mk" ]
    cd ../..
    holds src/scale_rows.cu "CHANGE THIS LINE"
    grep ^SOURCES sources.mk | sort -c
    grep ^TESTS sources.mk | sort -c
}

@test "--dry-run changes nothing" {
    project myproj
    before=$(snapshot)
    run -0 gvgen add module parser --dry-run
    says "create src/parser.c"
    [ "$(snapshot)" = "$before" ]
}

@test "a name that clashes is refused, with nothing changed" {
    project errors
    printf '/* hidden() */\nenum { RED };\n#define LIMIT 1\nint blur_cpu(int shadow) { return shadow; }\n' >>src/person.c
    before=$(snapshot)
    while IFS='|' read -r what name reason; do
        run -1 gvgen add "$what" "$name"
        says "$reason"
    done <<'END'
kernel|vector_add|exists
module|Person|include/errors/person.h exists
module|people|tests/test_people.c exists
kernel|class|keyword
module|int|keyword
kernel|exp|C library or CUDA
kernel|max|C library or CUDA
kernel|cudaThing|C library or CUDA
kernel|person_show|already used at src/person.c:
kernel|blur|'blur_cpu' is already used
kernel|RED|already used
kernel|LIMIT|already used
kernel|check|already used at tests/check.h
kernel|out|the new code itself
sample|errors|already built as 'errors'
END
    [ "$(snapshot)" = "$before" ]
    for name in hidden shadow sum add scale saxpy reduce map total; do
        for pattern in map grid2d reduce; do gvgen add kernel $name --pattern=$pattern --dry-run; done
    done
}

@test "wrong usage exits with 2" {
    project myproj
    for words in "" kernel "kernle x" "kernel 2d" "kernel a.cu" "kernel ../x" "kernel a b" \
        "kernel x --pattern=scan" "module x --pattern=map" "sample helo"; do
        read -ra arguments <<<"$words"
        run -2 gvgen add "${arguments[@]}"
    done
    says "Did you mean 'hello'?"
}

@test "outside a project it names new and init" {
    run -1 gvgen add kernel k
    says "gvgen new"
    says "gvgen init"
}

@test "hand edits to the list are kept, and new lines avoid conditionals and assignments" {
    project myproj --bare
    printf '\xef\xbb\xbf# mine\r\nSOURCES = src/device.c \\\r\n  src/z.c # why\r\nifdef X\r\nTESTS += tests/test_a.c\r\nendif\r\nPROGRAMS += src/main.c' >sources.mk
    cp sources.mk "$HOME/before"
    gvgen add module b
    printf '\r\nSOURCES += src/b.c\r\nTESTS += tests/test_b.c\r\n' | cat "$HOME/before" - | cmp - sources.mk
}

@test "a failure half-way rolls back" {
    project myproj
    before=$(snapshot)
    run -1 bash -c '"$GVGEN" add kernel k >/dev/full'
    [ "$(snapshot)" = "$before" ]
    run -1 bash -c 'ulimit -f 1; "$GVGEN" add kernel k'
    [ "$(snapshot)" = "$before" ]
}

@test "a link that leads out of the project is not followed" {
    project myproj
    mv src "$HOME/src"
    ln -s "$HOME/src" src
    run -1 gvgen add module m
    says "out of the project"
    [ ! -e "$HOME/src/m.c" ]
}

@test "each sample compiles with the command in its opening comment" {
    need_nvcc
    project myproj --bare
    for path in "$ROOT"/templates/sample/*; do
        name=${path##*/}
        [[ $name != cublas ]] || toolkit_has cublas_v2.h || continue
        gvgen add sample "$name"
        sh -c "$(sed -n 's|^//     ||p' "samples/$name".*)"
        if has_gpu || [ "$name" = hello ]; then
            "./$name"
        else
            run -77 "./$name"
            says "needs a GPU"
        fi
    done
}

@test "a sample that needs a library turns it on" {
    project p --bare --libs=m
    before=$(snapshot)
    run -0 gvgen add sample cublas --dry-run
    says "+++ b/samples/cublas.cu"
    [ "$(snapshot)" = "$before" ]
    run -0 gvgen add sample cublas
    says "created  samples/cublas.cu"
    last_line_is "From the project's root, 'make' builds build/cublas, if CUDA is on."
    holds gvgen.ini 'libs = cublas m'
    holds sources.mk 'PROGRAMS += samples/cublas.cu'
    gvgen update --check
    cp -r . ../copy
    run -0 env -C ../copy "$GVGEN" remove sample cublas
    last_line_is "gvgen: note: cublas is still linked. If nothing else needs it: gvgen update --libs=-cublas"
    need_cuda_libraries
    build "$(one_arch)"
    [ -x build/cublas ]
}

@test "a C++ project's namespace avoids names that are taken" {
    for name in int time std vector_add; do
        (project "$name" --lang=cpp && c++ -std=c++17 -Iinclude -fsyntax-only src/main.cpp tests/*.cpp)
    done
}

@test "--bare has nothing to delete, and refuses parts that need vector_add" {
    project myproj --bare
    run -1 grep -rliE 'person|student|vector.add' .
    run -2 gvgen new other --bare --with=bench
    says "--bare leaves out"
}

@test "the manual's commands run" {
    CUDA=0 REQUIRE_GPU='' follow_manual add.md
    CUDA=0 REQUIRE_GPU='' follow_manual kernels.md
    rm -rf myproj
    CUDA=0 follow_manual building.md
}

@test "a name that the new code uses only for a local variable is free" {
    project p --bare
    gvgen add kernel k
    run -1 gvgen add kernel n
    says "the new code itself uses 'n'"
    build cuda=0
    REQUIRE_GPU='' run_tests
}

@test "a program is built and installed, and a test runs, in each build system" {
    for SYSTEM in make cmake autotools; do
        project "$HOME/$SYSTEM" --name=p --bare --lang="$([[ $SYSTEM == cmake ]] && echo c++ || echo c)"
        gvgen add program my-tool
        gvgen add test test-edges
        build cuda=0 prefix="$HOME/usr-$SYSTEM"
        REQUIRE_GPU='' run -0 run_tests
        says test_edges
        target install
        [ "$("$HOME/usr-$SYSTEM/bin/my-tool")" = "Hello from my-tool" ]
    done
}

@test "a program's name must serve in every build system" {
    project p --bare
    gvgen add program tool
    before=$(snapshot)
    for name in Tool main p p_lib device all install format dist src scripts m; do
        run -1 gvgen add program "$name"
        says "cannot add the program '$name'"
    done
    run -1 gvgen add test device
    run -2 gvgen add program tool.c
    says "gvgen add source tool.c"
    [ "$(snapshot)" = "$before" ]
}

@test "what is added is recorded, each in a file of its own" {
    project p --bare
    gvgen add kernel scale --pattern=reduce
    [ "$(sed 's/= [0-9a-f]\{16\}$/= SUM/' .gvgen/added/kernel-scale.ini)" = "[added]
layers = kernel pattern/reduce

[files]
include/p/scale.cuh = SUM
src/scale.cu = SUM
src/scale_cpu.c = SUM
tests/test_scale.c = SUM" ]
    gvgen update --check
}

@test "a helper that was renamed is used where it is, and one that was deleted comes back" {
    project p --bare
    mkdir common
    mv src/device.c src/gpu.c
    mv include/p/device.h include/p/gpu.h
    mv tests/check.h tests/testing.h
    mv src/cuda_check.h src/errors.h
    sed -i 's,device\.\([ch]\),gpu.\1,; s,"check.h,"testing.h,; s,cuda_check.h,errors.h,; s,test_gpu,test_device,' \
        sources.mk src/* tests/*
    run -0 gvgen add kernel scale
    [ "$(grep -c '^create [ist]' <<<"$output")" = 4 ]
    holds src/scale.cu '#include "errors.h"'
    build cuda=0
    REQUIRE_GPU='' run_tests

    rm tests/testing.h
    run -0 gvgen add module parser
    says "create tests/check.h"
    holds tests/check.h '#include "p/gpu.h"'
}
