#!/usr/bin/env bats
# Options for teams that do not depend on the build system.
load helpers

@test "the table of option pairs has every pair" {
    awk '!/^#/ { for (i = 1; i <= NF; i++) { values[i SUBSEP $i]; for (j = 1; j < i; j++) met[j, $j, i, $i] } }
        END { for (a in values) for (b in values) {
            if (a + 0 < b + 0 && !((a SUBSEP b) in met)) { print a, b; missing = 1 } }
        exit missing }' "$ROOT/tests/pairwise.txt"
}

@test "an option that is off leaves no trace" {
    for system in make cmake autotools; do
        gvgen new $system --name=myproj --build=$system --vcs=none
        run -1 grep -rilE '\bmpi|openmp|cublas|-dlink|SEPARABLE|soname|libtoolize|pkgconfig|LICENSE' $system --exclude="gvgen.ini*"
    done
}

@test "MPI ranks split unevenly, and a wrong sum on one rank fails the whole" {
    need_in_ci mpirun
    project myproj --with=mpi
    build cuda=0
    run -0 on_ranks 3 build/vector_add_mpi --size 1000004
    says "rank 1: 333335 elements from 333335"
    says "rank 2: 333334 elements from 666670"
    says "vector_add: 1000004 elements verified on cpu (3 ranks, 0 with a GPU)"
    run -0 on_ranks 2 build/vector_add_mpi --size 1
    says "rank 1: 0 elements"
    run ! on_ranks 2 build/vector_add_mpi --device gpu
    never_says verified
    sed -i 's/sum\[i\] = a\[i\] + b\[i\]/& + (n == 2)/' src/vector_add_cpu.c
    build cuda=0
    run ! on_ranks 2 build/vector_add_mpi --size 5
    says "3 of 5 sums are right"
}

@test "MPI programs fail when srun starts each rank alone, and not elsewhere in an allocation" {
    need_in_ci mpirun
    export SLURM_NTASKS=8 SLURM_PROCID=0
    (project demo --with=mpi && build cuda=0 debug)
    (project bare --with=mpi --bare && build cuda=0 debug)
    for program in demo/build/vector_add_mpi bare/build/mpi_ranks; do
        SLURM_STEP_NUM_TASKS=4 run -1 with_local_mpi "$program"
        [ "$output" = "srun started 4 tasks, but MPI sees 1 rank: the two share no interface.
Use srun --mpi=pmix, or another that srun --mpi=list shows; or use mpirun." ]
    done
    with_local_mpi "$program" # in a batch script
    SLURM_STEP_NUM_TASKS=1 with_local_mpi "$program"
    export SLURM_STEP_NUM_TASKS=4 # from here on, mpirun's daemons or the tasks of srun --pty
    on_ranks 2 "$program"
    on_ranks 1 "$program"
    MPI_LOCALNRANKS=1 with_local_mpi "$program"
    SLURM_PTY_PORT=1 with_local_mpi "$program"
    SLURM_PTY_PORT=1 SLURM_PROCID=1 run -1 with_local_mpi "$program"
    says "srun started 4 tasks"
}

@test "actionlint accepts the workflow, and the container's file is JSON" {
    need_program actionlint
    for system in make cmake autotools; do
        gvgen new $system --name=p --build=$system --with=github,devcontainer,mpi --kind=library
        (cd $system && actionlint && holds .github/workflows/ci.yml 'REQUIRE_GPU: "1"')
    done
    need_in_ci python3
    python3 -m json.tool make/.devcontainer/devcontainer.json
}

@test "the emulate job waits for GVGEN_URL, builds that gvgen outside the project, and fails with it" {
    export GVGEN_URL="$HOME/gvgen's \$(fork); 2"
    put "$GVGEN_URL/Makefile" 'all: ; install -D gvgen.sh build/gvgen'
    put "$GVGEN_URL/gvgen.sh" '#!/bin/sh' 'echo "gvgen $* in $PWD"' 'exit 3'
    (cd "$GVGEN_URL" && git init -q && git add . && git commit -qm first)
    SYSTEM=cmake project p --bare --with=github,gitlab,mpi --pkg=zlib
    run -0 sed -n '/^  emulate:/,/^$/p' .github/workflows/ci.yml
    says "if: vars.GVGEN_URL != ''"
    says $'env:\n      GVGEN_URL: ${{ vars.GVGEN_URL }}\n'
    run -0 sed -n '/^emulate:/,/^$/p' .gitlab-ci.yml
    says $'rules:\n    - if: $GVGEN_URL\n'

    before=$(snapshot)
    for file in .github/workflows/ci.yml .gitlab-ci.yml; do
        run -0 sed -n '/^ *emulate:/,/^$/p' $file
        says $' ubuntu:24.04\n'
        says $'--no-install-recommends ca-certificates git make g++ pkg-config libopenmpi-dev openmpi-bin\n'
        TMPDIR=$HOME run -3 sh -ec "$(sed '1,/|$/d' <<<"$output")"
        last_line_is "gvgen emulate --tests in $PWD"
    done
    [ "$(snapshot)" = "$before" ]
}

@test "every README says how to emulate, and that it is not a GPU run" {
    gvgen new app --vcs=none
    gvgen new bare --bare --build=cmake --vcs=none
    gvgen new library --kind=library --build=autotools --vcs=none
    printing adopted/main.c 1
    gvgen init adopted --vcs=none
    for folder in app bare library adopted; do
        holds $folder/README.md 'gvgen emulate --tests'
        holds $folder/README.md 'not a GPU run'
    done
}

@test "pipelines leave out a toolkit that cannot build for the architectures" {
    gvgen new old --with=github --arch=70
    holds old/.github/workflows/ci.yml 'cuda: ["12.9.1"]'
    lacks old/.github/workflows/ci.yml 13.0
}

@test "pipelines name their image's driver, check out on Node 24, and run once for a merge request" {
    for pair in 70:575 80:580; do
        gvgen new "p${pair%:*}" --with=github,gitlab "--arch=${pair%:*}" --vcs=none
        for file in .github/workflows/ci.yml .gitlab-ci.yml; do
            holds "p${pair%:*}/$file" "needs NVIDIA's driver ${pair#*:} or later"
        done
    done
    [ "$(sed -n 's/.*uses: //p' p80/.github/workflows/ci.yml | sort -u)" = actions/checkout@v7 ]
    # A merge request's pipeline has neither variable.
    run -0 sed -n '/^workflow:/,/^$/p' p80/.gitlab-ci.yml
    [ "$output" = $'workflow:\n  rules:\n    - if: $CI_COMMIT_BRANCH || $CI_COMMIT_TAG' ]
}

@test "the format job waits to be turned on where the sources or the style are the user's" {
    need_in_ci clang-format
    put sources/main.c 'int main(void){return 0;}'
    put style/.clang-format 'BasedOnStyle: GNU'
    cp -r sources both && cp style/.clang-format both
    for folder in sources style both; do
        gvgen init $folder --build=make --with=github --vcs=none
        (cd $folder && gvgen update --with=+gitlab)
        run -1 $folder/scripts/format --check
        run -0 grep -hA2 '^ *format:' $folder/{.github/workflows/ci.yml,.gitlab-ci.yml}
        says $'  format:\n    if: vars.CHECK_FORMAT == \'1\'\n'
        says $'format:\n  rules:\n    - if: $CHECK_FORMAT == "1"'
    done
    both/scripts/format
    both/scripts/format --check
    mkdir empty && gvgen init empty --with=github,gitlab --vcs=none
    empty/scripts/format --check
    lacks empty/.github/workflows/ci.yml CHECK_FORMAT
    lacks empty/.gitlab-ci.yml CHECK_FORMAT
    need_program actionlint
    actionlint both/.github/workflows/ci.yml
}

@test "a licence names the year and git's user" {
    git config --global user.name "Zoë O'Neil"
    gvgen new a --license=mit
    holds a/LICENSE "Copyright (c) $(date +%Y) Zoë O'Neil"
    gvgen new b --license=bsd --author=
    holds b/LICENSE "The b authors"
    gvgen new d --license=apache-2.0
    holds d/LICENSE "Version 2.0, January 2004"
    run -2 gvgen new e --license=GPL
    says "Apache-2.0, BSD-3-Clause, MIT"
}

@test "config.ini gives defaults, as people save it, and flags win" {
    export XDG_CONFIG_HOME=$HOME/settings
    mkdir -p "$XDG_CONFIG_HOME/gvgen"
    printf '\xef\xbb\xbf[Defaults]\r\nBuild = Make\r\n\r\nauthor = A Team\r\nrdc = yes\r\nvcs = none\r\nlicense=MIT\r\n' \
        >"$XDG_CONFIG_HOME/gvgen/config.ini"
    gvgen new a
    [ "$(cd a && setting build && setting author && setting rdc)" = $'make\nA Team\ntrue' ]
    [ ! -e a/.git ]
    gvgen new b --build=cmake --no-rdc --license=none
    [ "$(cd b && setting build && setting rdc)" = $'cmake\nfalse' ]
    [ ! -e b/LICENSE ]
    echo 'biuld = make' >>"$XDG_CONFIG_HOME/gvgen/config.ini"
    run -1 gvgen new d
    says "config.ini:8: there is no setting 'biuld'"
}

@test "a library's added kernels and modules get its prefix, and its name cannot hide CUDA's" {
    project my-lib --kind=library --bare
    gvgen add kernel scale
    gvgen add module parser
    holds include/my-lib/scale.cuh "MyLibDeviceStatus my_lib_scale("
    build cuda=0
    run -0 nm -D build/libmy-lib.so
    says my_lib_parser_example
    run -2 gvgen new ../cuda --kind=library
    says "hide a system library"
}

@test "a C++ library exports every kind of name in its namespace, and no other, with each linker" {
    project my-lib.2d --kind=library --lang=c++ --bare
    cp "$ROOT/tests/fixtures/exports.hpp" src
    add_fixture source exports.cpp
    build cuda=0 debug
    c++ -std=c++17 -c "$ROOT/tests/fixtures/exports_user.cpp" -o user.o
    for linker in bfd gold lld; do
        need_program ld.$linker
        rm build/libmy-lib.2d.so*
        target LDFLAGS=-fuse-ld=$linker
        c++ user.o build/libmy-lib.2d.so "-Wl,-rpath,$PWD/build" -o user
        run -0 ./user
        [ "$output" = $'4 6 7\n1111\n122111\n6 15 4' ]
        run -0 nm -DC --defined-only build/libmy-lib.2d.so
        never_says hidden
        # A template that returns one of the library's types is exported, wherever it is from.
        run -0 grep -v '^[0-9a-f]* . my_lib_2d::' <<<"$output"
        never_says std::
    done
}

@test "autotools: a library passes distcheck, and builds with --disable-shared" {
    need_nvcc
    need_in_ci libtoolize
    export SYSTEM=autotools
    project myproj --kind=library --bare --rdc --lang=c++ --license=MIT
    use_options
    build cuda=0
    target distcheck DISTCHECK_CONFIGURE_FLAGS="--with-cuda --disable-shared $(spell "$(one_arch)")"
}

@test "the author is what git says, however its settings are written" {
    git config --global user.name 'Plain Name'
    gvgen new plain --vcs=none
    holds plain/gvgen.ini "author = Plain Name"
    put ~/more '[user]' 'name = "Quoted; Name" # a comment'
    git config --global include.path ~/more
    gvgen new included --vcs=none
    holds included/gvgen.ini "author = Quoted; Name"
    git config --global --remove-section include
    git init -q . && git config user.name Local
    gvgen new inner
    holds inner/gvgen.ini "author = Local"
}
