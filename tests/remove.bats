#!/usr/bin/env bats
# shellcheck disable=SC2016,SC2034,SC2154 # project reads SYSTEM, and Bats sets stderr
load helpers

# The whole output of the last `run`, against stdin.
prints_just() {
    diff -u - <(echo "$output")
}

@test "each kind leaves the project as it was before add, in each build system" {
    for SYSTEM in make cmake autotools; do
        for options in "--lang=c --kind=app" "--lang=c++ --kind=library"; do
            read -ra flags <<<"$options"
            rm -rf myproj && project myproj --bare "${flags[@]}"
            gvgen add kernel first
            before=$(snapshot)
            while read -r what added removed; do
                gvgen add "$what" "$added"
                gvgen remove "$what" "$removed"
                [ "$(snapshot)" = "$before" ]
            done <<'END'
kernel scale-rows scale-rows
module my-parser my_parser
program my-tool my_tool
test test_edges edges
test edges test-edges
sample add-ints add_ints
END
            cd ..
        done
    done
}

@test "a kernel goes from any subfolder, and --dry-run only says so" {
    project myproj
    gvgen add kernel scale
    before=$(snapshot)
    cd src
    run -0 --separate-stderr gvgen remove kernel scale.cu --dry-run
    [ "$stderr" = "gvgen: note: that is what it would do; nothing was changed" ]
    [ "$(snapshot ..)" = "$before" ]
    said=$output
    run -0 gvgen remove KERNEL scale
    [ "$output" = "$said" ]
    prints_just <<'END'
removed  include/myproj/scale.cuh
removed  src/scale.cu
removed  src/scale_cpu.c
removed  tests/test_scale.c
updated  sources.mk
END
}

@test "an edited file is kept aside with its mode, and other line endings are no edit" {
    project myproj --bare
    gvgen add module parser
    echo '/* Mine. */' >>src/parser.c
    chmod 600 src/parser.c
    cp src/parser.c "$HOME/mine"
    echo earlier >src/parser.c.gvgen-old
    sed -i '1s/^/\xef\xbb\xbf/; s/$/\r/' include/myproj/parser.h .gvgen/added/module-parser.ini
    sed -i 's/$/\r/' tests/test_parser.c sources.mk
    run -0 gvgen remove module parser
    prints_just <<'END'
removed  include/myproj/parser.h
kept     src/parser.c: you edited it, so it is now src/parser.c.2.gvgen-old.
removed  tests/test_parser.c
updated  sources.mk
END
    cmp "$HOME/mine" src/parser.c.2.gvgen-old
    [ "$(stat -c %a src/parser.c.2.gvgen-old)" = 600 ]
    [ "$(cat src/parser.c.gvgen-old)" = earlier ]
    run -1 grep -v $'\r$' sources.mk
    gvgen add module parser
}

@test "with no record, only what is as gvgen writes it is deleted" {
    project myproj --bare
    gvgen add module parser
    gvgen add sample hello
    echo '/* Mine. */' >>tests/test_parser.c
    put src/fft.cu '#include "fft.h"'
    put src/fft.h 'void fft(void);'
    put src/fft_cpu.c '#include "fft.h"'
    enter_in_list source src/fft.cu
    enter_in_list source src/fft_cpu.c
    rm -r .gvgen
    run -0 sh -c '"$GVGEN" remove module parser && "$GVGEN" remove sample hello && "$GVGEN" remove kernel fft'
    prints_just <<'END'
removed  src/parser.c
removed  include/myproj/parser.h
kept     tests/test_parser.c: it differs from what gvgen writes, so it is now tests/test_parser.c.gvgen-old.
updated  sources.mk
removed  samples/hello.c
updated  sources.mk
kept     src/fft.cu: gvgen has no record of writing it, so it is now src/fft.cu.gvgen-old.
kept     src/fft.h: gvgen has no record of writing it, so it is now src/fft.h.gvgen-old.
kept     src/fft_cpu.c: gvgen has no record of writing it, so it is now src/fft_cpu.c.gvgen-old.
updated  sources.mk
END
    [ ! -e .gvgen ]
}

@test "moved files are followed, a link stays, and a namesake is not taken for one" {
    project myproj --bare
    gvgen add kernel scale
    mkdir src/kernels
    mv src/scale.cu src/kernels
    echo '// Mine.' >>src/kernels/scale.cu
    sed -i 's,src/scale.cu,src/kernels/scale.cu,' sources.mk
    rm src/scale_cpu.c
    put vendor/scale_cpu.c 'int theirs;'
    mv tests/test_scale.c "$HOME" && ln -s "$HOME/test_scale.c" tests
    run -0 gvgen remove kernel scale
    prints_just <<'END'
removed  include/myproj/scale.cuh
left     tests/test_scale.c: it is a symbolic link, which gvgen leaves alone.
kept     src/kernels/scale.cu: you edited it, so it is now src/kernels/scale.cu.gvgen-old.
updated  sources.mk
END
    lacks sources.mk scale
    [ -f tests/test_scale.c ]
    [ -f vendor/scale_cpu.c ]
}

@test "a record is dropped when all else was removed by hand" {
    project myproj --bare
    before=$(snapshot)
    gvgen add program tool
    rm src/tool.c
    sed -i /tool/d sources.mk
    run -0 gvgen remove program tool
    [ "$output" = "Its files and lines were gone already." ]
    [ "$(snapshot)" = "$before" ]
}

@test "an emptied record counts as none" {
    project myproj --bare
    gvgen add module parser
    : >.gvgen/added/module-parser.ini
    gvgen remove module parser
    [ ! -e src/parser.c ]
}

@test "a record that names what add never writes is refused" {
    project myproj --bare
    gvgen add module parser
    put ../outside.c 'int mine;'
    cp .gvgen/added/module-parser.ini "$HOME/record"
    for path in ../outside.c "$PWD/src/main.c" .git/hook.c .gvgen/x.c Makefile; do
        { cat "$HOME/record" && echo "$path = 0"; } >.gvgen/added/module-parser.ini
        before=$(snapshot ..)
        run -1 gvgen remove module parser
        says "module-parser.ini:8"
        says "gvgen add cannot have written '$path'"
        [ "$(snapshot ..)" = "$before" ]
    done
}

@test "a kernel takes its benchmark along, and each of that and its test can go alone" {
    project myproj --bare
    for name in scale blend; do
        gvgen add kernel $name
        gvgen add bench $name
    done
    gvgen remove bench blend_bench
    [ ! -e .gvgen/added/bench-blend.ini ]
    gvgen remove test blend
    gvgen add test blend
    run -0 gvgen remove kernel blend
    never_says test_blend
    holds sources.mk tests/test_blend.c
    run -0 gvgen remove kernel scale
    says "removed  bench/scale_bench.cu"
    lacks sources.mk bench
    [ ! -e bench ]
}

@test "lines go from under an if and from among others, and comments stay" {
    project myproj --bare
    gvgen add module parser
    gvgen add program tool
    put src/own.c 'int own;'
    put src/both.c 'int both;'
    cat >sources.mk <<'END'
SOURCES = ./src/parser.c
SOURCES += src/device.c \
    src/parser.c
ifdef FAST
AS_CUDA += src/parser.c # for speed
endif
PROGRAMS += tool other src/main.c
tool_SOURCES += src/tool.c src/own.c src/both.c
tool_SOURCES += src/own.h
other_SOURCES += src/other.c src/both.c include/myproj/parser.h
INSTALLED += other tool
TESTS += tests/test_parser.c \
    tests/test_device.c
END
    gvgen remove module parser
    gvgen remove program tool
    diff -u - sources.mk <<'END'
SOURCES =
SOURCES += src/device.c
ifdef FAST
# for speed
endif
PROGRAMS += other src/main.c
other_SOURCES += src/other.c src/both.c
INSTALLED += other
TESTS += \
    tests/test_device.c
END
    [ -f src/both.c ]
    [ -f src/own.c.gvgen-old ]
}

@test "CMake's calls keep their brackets, and Automake's stubs go" {
    SYSTEM=cmake project one --bare
    gvgen add module parser
    cat >sources.cmake <<'END'
set(SOURCES
  src/device.c # ours
  "src/parser.c")
list(APPEND TESTS
  tests/test_parser.c # slow
  tests/test_device.c
  tests/test_parser.c
)
END
    gvgen remove module parser
    diff -u - sources.cmake <<'END'
set(SOURCES
  src/device.c # ours
  )
list(APPEND TESTS
  # slow
  tests/test_device.c
)
END
    cd ..
    SYSTEM=autotools project two --bare
    cp sources.am "$HOME/list"
    put src/fast.cpp 'int fast;'
    echo 'cuda_sources += .stub/src/fast.cpp.cu' >>sources.am
    gvgen remove kernel fast
    cmp "$HOME/list" sources.am
}

@test "a file's line in [flags] goes, a glob stays, and the build files follow" {
    project myproj --bare
    gvgen add module parser
    printf '[flags]\n./src/parser.c = -O0\nsrc/*.c = -DALL\n' >>gvgen.ini
    gvgen update
    run -0 gvgen remove module parser
    last_line_is "updated  gvgen.ini: \[flags\] no longer has 'src/parser.c = -O0'."
    lacks flags.mk parser
    holds gvgen.ini -DALL
    run -0 gvgen update --check
    [ "$output" = "Up to date." ]
}

@test "remaining uses are named by line, and other things of that name are not" {
    project myproj --bare
    gvgen add kernel scale
    put src/all.h '#include <myproj/scale.cuh>'
    put src/through.c '#include "all.h"' '/* scale_cpu(a, b, n) */' 'void f(void) { scale_cpu(0, 0, 0); }'
    put src/declares.cpp 'extern "C" int scale(...);' 'int g() { return scale(); }'
    put src/member.cpp 'struct A { A() : scale(1) {} int scale; };' 'int h(A a) { return a.scale; }'
    put src/own.c 'static int scale_cpu(int scale) { return scale; }' 'int i(void) { return scale_cpu(1); }'
    for file in through.c declares.cpp member.cpp own.c; do enter_in_list source src/$file; done
    put draft.c '#include "myproj/scale.cuh"'
    put build/made.c '#include "myproj/scale.cuh"'
    put docs/notes.md 'It runs at scale.' 'Call `scale()`, from src/scale.cu.'
    put local.mk '# Not test_scale.' '$(BUILD_DIR)/tests/test_scale: LDLIBS += -lm'
    run -1 gvgen remove kernel scale
    output=$(sed 1,6d <<<"$output")
    prints_just <<'END'
These lines still mention it:
draft.c:1: #include "myproj/scale.cuh"
docs/notes.md:2: Call `scale()`, from src/scale.cu.
local.mk:1: # Not test_scale.

These lines still use it. Change them before you build:
src/all.h:1: #include <myproj/scale.cuh>
src/declares.cpp:1: extern "C" int scale(...);
src/declares.cpp:2: int g() { return scale(); }
src/through.c:3: void f(void) { scale_cpu(0, 0, 0); }
local.mk:2: $(BUILD_DIR)/tests/test_scale: LDLIBS += -lm
END
}

@test "the README's examples are no mention of a program, and a mention alone is no failure" {
    project myproj --bare
    gvgen add program tool
    holds README.md src/tool.c
    echo 'Run build/tool first.' >>README.md
    run -0 gvgen remove program tool
    prints_just <<END
removed  src/tool.c
updated  sources.mk

These lines still mention it:
README.md:$(wc -l <README.md): Run build/tool first.
END
}

@test "a mistake gets its cause and a next step, and changes nothing" {
    project myproj --with=mpi
    gvgen add kernel scale
    for folder in a b; do put $folder/util.c "int $folder;" && enter_in_list source $folder/util.c; done
    before=$(snapshot)
    while IFS='|' read -r code line cause step; do
        read -ra words <<<"$line"
        run "-$code" gvgen remove "${words[@]}"
        [[ ${lines[0]} == "gvgen: error: $cause"* && ${lines[1]} == "  $step"* ]] || fail "$output"
    done <<'END'
2||nothing to remove was given|Write 'gvgen remove kernel NAME'
2|kernal scale|cannot remove a 'kernal'|Did you mean 'kernel'?
2|kernel|the kernel needs a name|Write
2|source a/util.c|cannot remove a 'source'|Say what it is built as
2|demo now|unexpected argument 'now'|Remove one thing at a time.
1|kernel scael|this project has no kernel 'scael'|Did you mean 'scale'? It has: scale, vector_add.
1|module scale|this project has no module 'scale'|Did you mean 'gvgen remove kernel scale'?
1|module scale_cpu|this project has no module 'scale_cpu'|Did you mean 'gvgen remove kernel scale'?
1|sample hello|this project has no sample 'hello'|It has no sample at all.
1|module util|'util' could be more than one module|Give its path in place of the name: a/util.c or b/util.c.
1|kernel vector_add|the kernel 'vector_add' is part of the demo|Remove all of it with 'gvgen remove demo'.
1|module person|the module 'person' is part of the demo|Remove all of it with 'gvgen remove demo'.
1|module device|src/device.c is one of the helpers|If nothing uses it
1|program vector_add_mpi|mpi/vector_add_mpi.c came with --with=mpi|Remove that part with 'gvgen update --with=-mpi'.
END
    [ "$(snapshot)" = "$before" ]
    gvgen remove module b/util.c
    holds sources.mk a/util.c
}

@test "a project without its demo is the one that new --bare writes" {
    mkdir demo bare
    for SYSTEM in make cmake autotools; do
        for options in "--lang=c --kind=app" "--lang=c++ --kind=library" "--lang=c --kind=library"; do
            read -ra flags <<<"$options"
            rm -rf {demo,bare}/myproj
            (cd bare && project myproj "${flags[@]}" --with=github,mpi --bare)
            (
                cd demo && project myproj "${flags[@]}" --with=bench,github,mpi
                run -0 gvgen remove demo
                never_says "These lines"
            )
            diff -r demo bare
        done
    done
    cd demo/myproj
    run -1 gvgen remove demo
    says "this project has no demo"
}

@test "an edited main that uses the demo is kept aside, and the README's edits are merged" {
    project myproj
    sed -i '1i /* Mine. */' src/main.c
    cp src/main.c "$HOME/mine"
    line=$(grep -n person.h src/main.c | cut -d: -f1)
    echo 'Our notes.' >>README.md
    run -0 gvgen remove demo
    output=$(grep -v ^removed <<<"$output")
    prints_just <<END
bare: false -> true
replaced src/main.c: line $line used the demo. Your text is now src/main.c.gvgen-old.
merged   README.md
created  tests/test_device.c
updated  sources.mk
END
    cmp "$HOME/mine" src/main.c.gvgen-old
    holds README.md 'Our notes.'
    lacks README.md person
    run -0 gvgen update
    [ "$output" = "Up to date." ]
}

@test "a main of your own stays, and so does what you added under one of the demo's names" {
    project myproj
    printing src/main.c 7
    rm src/{person,student}.c include/myproj/{person,student}.h
    sed -i '/person\|student/d' sources.mk
    gvgen remove test people
    gvgen update --check
    mv tests/check.h tests/expect.h
    gvgen add module person
    run -0 gvgen remove demo
    never_says main.c
    build cuda=0
    prints myproj 7
    REQUIRE_GPU='' run -0 run_tests
    says test_person
    says test_device
}

@test "a conflict in the README is left for you, and the demo stays gone" {
    project myproj
    sed -i 's/Two plain C modules/Our modules/' README.md
    run -1 gvgen remove demo
    says "conflict README.md"
    sed -i '/^<<<<<<</,/^=======/d; /^>>>>>>>/d' README.md
    gvgen update
    gvgen update --check
    [ ! -e src/person.c ]
}

@test "update points to remove demo, which needs the records" {
    project myproj
    mv .gvgen "$HOME"
    run -1 gvgen remove demo
    says "Run 'gvgen update' first."
    mv "$HOME/.gvgen" .
    sed -i 's/^bare = false/bare = true/' gvgen.ini
    run -1 gvgen update
    says "Run 'gvgen remove demo'"
    gvgen remove demo
    gvgen update --check
}

@test "the demo's benchmark takes its part and its README section along" {
    gvgen new plain/myproj --build=make --vcs=none
    project myproj --with=bench
    gvgen remove bench vector_add
    diff -r . ../plain/myproj
}

@test "a team's files stay when the demo goes, which takes the template" {
    put team/template.ini '[about]'
    put team/TEAM.md.mustache '{{#bare}}No demo.{{/bare}}{{^bare}}A demo.{{/bare}}'
    project myproj --template="$PWD/team"
    gvgen add module parser
    mv ../team ../away
    run -1 gvgen remove demo
    says "without the team's template"
    gvgen remove module parser
    mv ../away ../team
    gvgen remove demo
    holds TEAM.md "No demo."
}

@test "the manual's commands work" {
    CUDA=0 REQUIRE_GPU='' follow_manual remove.md
}
