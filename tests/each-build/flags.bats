#!/usr/bin/env bats
# Flags, packages and the version: what gvgen.ini says means the same in each build system.
# shellcheck disable=SC2016
load ../helpers

# One function in each language, which gives the value of an expression there, and a main for all.
in_each_language() {
    local file name
    for file in c.c cxx.cpp cuda.cu; do
        name=in_${file%.*}
        put "src/$file" '#include <stdio.h>' "${@:2}" '#ifdef __cplusplus' 'extern "C"' '#endif' \
            "void $name(void) { $1; }"
        enter_in_list source "src/$file"
    done
    put src/main.c 'void in_c(void), in_cxx(void), in_cuda(void);' \
        'int main(void) { in_c(); in_cxx(); in_cuda(); return 0; }'
}

# Usage: vendored FOLDER. A static and a shared library, and their header.
vendored() {
    put "$1/include/thing.h" '#ifdef __cplusplus' 'extern "C" {' '#endif' 'int thing(void), other(void);' \
        '#ifdef __cplusplus' '}' '#endif'
    mkdir -p "$1/lib"
    echo 'int thing(void) { return 40; }' | cc -fPIC -shared -x c - -o "$1/lib/libthing.so"
    echo 'int other(void) { return 2; }' | cc -fPIC -c -x c - -o "$HOME/other.o"
    ar rcs "$1/lib/libother.a" "$HOME/other.o"
}

@test "project-wide flags keep every character, and relative paths start at the root" {
    need_nvcc
    [[ $SYSTEM == autotools ]] || { mkdir 'a b' && cd 'a b'; }
    project p --bare
    vendored vendor
    put forced/first.h '#define FORCED 5'
    put quoted/q.h '#define QUOTED 6'
    in_each_language 'printf("%s %d %d %d %d\n", TEXT, thing() + other(), FORCED + QUOTED, PAIR(1, 2), OWN)' \
        '#include <thing.h>' '#include "q.h"'
    cat >>gvgen.ini <<'END'
cppflags = -I vendor/include -iquote quoted -include forced/first.h -DTEXT='"a b,c;d #$x $(y) ${z} $<1:w> `e` @CC@ \\ \" [é>"' '-DPAIR(a,b)=a+b'  # why
cflags = -DOWN=1 -O1 -Wp,-DUNUSED
cxxflags = -DOWN=2
nvccflags = -DOWN=3 -Xcompiler -fno-common -Xcompiler -fwrapv --diag-suppress 177
ldlibs = -Lvendor/lib -lthing vendor/lib/libother.a -Wl,-rpath,vendor/lib -Xlinker -rpath -Xlinker '$ORIGIN/../x'
END
    gvgen update
    run -0 build "$(one_arch)"
    grep -E -- '-O[23] .*-O1 .*/c\.c' <<<"$output"
    text='a b,c;d #$x $(y) ${z} $<1:w> `e` @CC@ \ " [é>'
    expected=$(printf '%s 42 11 3 %d\n' "$text" 1 "$text" 2 "$text" 3)
    [ "$(cd / && "$OLDPWD/build/p")" = "$expected" ]
    run -0 readelf -d build/p
    says '$ORIGIN/../x'
    run -0 target all
    [ -z "$(compiled_in "$output")" ]

    if [[ $SYSTEM == cmake ]] && command -v ninja >/dev/null; then
        with_memo cmake -S . -B build-ninja -G Ninja "$(spell "$(one_arch)")" && cmake --build build-ninja
        [ "$(build-ninja/p)" = "$expected" ]
        run -0 readelf -d build-ninja/p
        says '$ORIGIN/../x'
    fi
}

@test "[flags] reaches the files that it names, later ones too, and a change rebuilds" {
    need_nvcc
    project p --bare
    put near/n.h '#define NEAR 0'
    in_each_language 'printf("%d ", A * 10 + B)' '#ifndef A' '#define A 0' '#endif' '#ifndef B' '#define B 0' '#endif'
    cat >>gvgen.ini <<'END'

[flags]
src/*.cu = --use_fast_math -DA=1
./src/c.c = -Inear -include n.h -DA=2+NEAR*0 "-DTEXT=\"a, b\" $ ) #"
src/c[xu]* = -DB=3
later/ = -DLATE=9
END
    sed -i 's/A \* 10/(A) * 10/' src/c.c
    run -0 gvgen update
    says "'later' matches no listed source"
    run -0 build "$(one_arch)"
    grep -E -- '--use_fast_math.*cuda\.cu' <<<"$output"
    prints p '20 3 13 '

    sleep 1
    sed -i 's/-DB=3/-DB=4/' gvgen.ini
    gvgen update
    put later/deep/test_late.c 'int main(void) { return LATE != 9; }'
    enter_in_list test later/deep/test_late.c
    target all
    prints p '20 4 14 '
    run_tests
    gvgen stages
    prints stages/p '20 4 14 '

    sleep 1
    sed -i '/^\[flags/,$d' gvgen.ini
    gvgen update
    echo 'int main(void) { return 0; }' >later/deep/test_late.c
    target all
    prints p '0 0 0 '
}

@test "nvccflags reach a library's device link, and their host options its link" {
    need_nvcc
    [[ $SYSTEM != autotools ]] || need_in_ci libtoolize
    project p --bare --kind=library --rdc
    put src/team.cu '#include <omp.h>' '__global__ void kernel() {}' 'extern "C" int p_team() { return omp_get_max_threads(); }'
    printing src/main.c 'p_team()' 'int p_team(void);'
    enter_in_list source src/team.cu
    echo 'nvccflags = -gencode arch=compute_90,code=sm_90 -Xptxas -v -Xcompiler -fopenmp,-O1 -Xnvlink --verbose' >>gvgen.ini
    gvgen update
    run -0 build arch=80 prefix="$HOME/usr"
    grep -E 'nvlink info.*sm_90' <<<"$output"
    OMP_NUM_THREADS=3 prints p 3
    target install
    grep '^Libs.private.*-fopenmp' "$HOME"/usr/lib*/pkgconfig/p.pc
}

package() {
    vendored "$HOME/opt"
    put "$HOME/opt/include/sub/sub.h" '#define SUB 100'
    put "$HOME/opt/pc/thing.pc" "prefix=$HOME/opt" 'Name: thing' 'Description: d' 'Version: 1.2' \
        'Cflags: -I${prefix}/include -isystem ${prefix}/include/sub -DLIST=1,2 -D SPLIT=3 -pthread -fwrapv -Wshadow -Wp,-DDEEP=4 -Og' \
        'Libs: -L${prefix}/lib -lthing -lother'
    export PKG_CONFIG_PATH=$HOME/opt/pc
}

@test "a package reaches C, C++ and CUDA, and a missing one is named" {
    need_nvcc
    need_in_ci pkg-config
    project p --bare --pkg=thing
    in_each_language 'int list[] = {LIST}; printf("%d ", thing() + SUB + list[1] + SPLIT + DEEP)' \
        '#include <thing.h>' '#include <sub.h>'
    run ! build "$(one_arch)"
    says "pkg-config cannot find thing"
    echo "$output" | gvgen doctor --log=- | grep '1. package-missing'

    package
    build "$(one_arch)"
    [ "$(env -i build/p)" = '149 149 149 ' ]
}

@test "an installed library names its version and its packages, for every kind of user" {
    need_in_ci pkg-config
    [[ $SYSTEM != autotools ]] || need_in_ci libtoolize
    package
    project p --bare --kind=library --pkg=thing
    put include/p/sum.h '#include <thing.h>' 'int p_sum(void);'
    put src/sum.c '#include "p/sum.h"' 'int p_sum(void) { return thing() + 2; }'
    gvgen add source src/sum.c
    gvgen add program tool
    build cuda=0 prefix="$HOME/usr"
    sleep 1
    gvgen update --project-version=2.3.1
    target install
    "$HOME/usr/bin/tool"
    [ ! -e "$HOME/usr/bin/p" ]
    holds README.md "version 2.3.1"
    holds README.md libp.so.2
    run -0 readelf -d "$HOME"/usr/lib*/libp.so.2.3.1
    says "soname: [libp.so.2]"

    printing use/user.c 'p_sum()' '#include <p/sum.h>'
    link_with_installed p use/user.c
    prints shared 42
    prints static 42
    [ "$(pkg-config --modversion p)" = 2.3.1 ]
    [ "$(pkg-config --print-requires-private p)" = thing ]
    put use/CMakeLists.txt 'cmake_minimum_required(VERSION 3.22)' 'project(use C)' 'find_package(p 2.3.1 EXACT REQUIRED)' \
        'foreach(kind p static)' 'add_executable(${kind}_user user.c)' \
        'target_link_libraries(${kind}_user p::${kind})' 'endforeach()'
    cmake -S use -B build/use "-DCMAKE_PREFIX_PATH=$HOME/usr" && cmake --build build/use
    prints use/p_user 42
    prints use/static_user 42

    target dist
    cd "$HOME" && tar xf "$OLDPWD/build/p-2.3.1.tar.gz" && cd p-2.3.1
    [ ! -e build ]
    build cuda=0
    build/tool
}
