#!/usr/bin/env bats
# Projects that a released gvgen wrote, frozen under tests/fixtures/format-N.
# shellcheck disable=SC2016
load ../helpers

# The edits that people make: a setting changed, a library linked, and a target at the end.
edit_build() {
    case $SYSTEM in
    make)
        sed -i 's/^CFLAGS ?= -O2.*/& -DEDITED=1/; s/^HOST_FLAGS :=/&\nLDLIBS += -lm/' Makefile
        printf '\nmine:\n\t@echo my target\n' >>Makefile
        ;;
    cmake)
        sed -i 's/^set(CMAKE_C_STANDARD_REQUIRED ON)/&\nadd_compile_definitions(EDITED=1)/' CMakeLists.txt
        echo 'add_custom_target(mine echo my target)' >>CMakeLists.txt
        ;;
    autotools)
        sed -i 's/^AM_CPPFLAGS = .*/& -DEDITED=1/' Makefile.am
        printf '\nmine:\n\t@echo my target\n' >>Makefile.am
        ;;
    esac
    echo 'Our notes.' >>README.md
    put extra.c 'int edited(void) { return EDITED; }'
    enter_in_list source extra.c
}

updates_and_grows() {
    edit_build
    gvgen update
    gvgen update --check
    holds README.md 'Our notes.'
    [ ! -e tests/check_arrays.h ]
    gvgen add kernel scale
    gvgen add program tool
    put late.cpp 'extern "C" int late() { return *new int(41); }'
    enter_in_list source late.cpp
    printing src/tool.c* 'edited() + late()' '#ifdef __cplusplus' 'extern "C" {' '#endif' \
        'int edited(void), late(void);' '#ifdef __cplusplus' '}' '#endif'
    build cuda=0 prefix="$HOME/usr"
    prints tool 42
    REQUIRE_GPU='' run_tests
    run -0 target mine
    says "my target"
    target install
    [ -x "$HOME/usr/bin/myproj" ]
    [ -x "$HOME/usr/bin/tool" ]
}

@test "a project from gvgen new, of each format, updates with its edits, and grows" {
    for format in "$ROOT"/tests/fixtures/format-*; do
        cp -r "$format/new-$SYSTEM" "$HOME/${format##*/}" && cd "$HOME/${format##*/}"
        updates_and_grows
        build/myproj
    done
}

@test "a project from gvgen init, of each format, updates with its edits, and grows" {
    for format in "$ROOT"/tests/fixtures/format-*; do
        cp -r "$format/init-$SYSTEM" "$HOME/${format##*/}" && cd "$HOME/${format##*/}"
        updates_and_grows
        prints myproj 42
        prints lab 7
    done
}

@test "an unedited one moves to another build system, and leaves no copy behind" {
    for from in make cmake autotools; do
        [[ $from != "$SYSTEM" ]] || continue
        cp -r "$ROOT/tests/fixtures/format-1/init-$from" "$HOME/$from" && cd "$HOME/$from"
        gvgen update --build="$SYSTEM"
        [ -z "$(find . -name '*.gvgen-old')" ]
    done
    build cuda=0
    prints myproj 42
}
