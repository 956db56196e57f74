#!/usr/bin/env bats
# What a team's layer can declare, and the partials and variables that it can count on.
# shellcheck disable=SC2016
load helpers

team_with_build() {
    put team/template.ini '[sources]' 'sources = lib/*' 'installed = tools/*' 'tests = checks/*' 'unbuilt = src/piece.c' \
        '[files]' 'ignore = {{^cmake}}team.cmake{{/cmake}} {{#cmake}}team.mk{{/cmake}}' \
        '[build]' 'cppflags = -Ilib -DWHERE=\"{{build}}\"' 'libs = m' \
        'make = include team.mk' 'cmake = include(team.cmake)' 'autotools = include $(srcdir)/team.mk' \
        'configure = AC_MSG_NOTICE([team {{name}}])' '[flags]' 'lib/*.c = -DBONUS=39'
    put team/team.mk 'hello:' $'\t@echo hello from {{name}}'
    put team/team.cmake 'add_custom_target(hello echo hello from {{name}})'
    put team/lib/root.h 'int root(double x);'
    put team/lib/root.c '#include <math.h>' 'int root(double x) { return (int)cbrt(x) + BONUS; }'
    put team/tools/tool.c '#include <stdio.h>' '#include <root.h>' 'int main(void) { printf("%s %d\n", WHERE, root(27.5)); }'
    put team/checks/sane.c '#include <root.h>' 'int main(void) { return root(0) != 39; }'
    put team/src/piece.c 'not compiled'
}

@test "a team's layer declares sources, flags and lines of the build, which follow a change of build" {
    team_with_build
    project p --bare --template=team
    for SYSTEM in make cmake autotools; do
        gvgen update --build=$SYSTEM
        rm -rf build
        run -0 build cuda=0 prefix="$HOME/$SYSTEM"
        [[ $SYSTEM != autotools ]] || says "team p"
        REQUIRE_GPU='' run -0 run_tests
        says sane
        run -0 target hello
        says "hello from"
        target install
        [ "$("$HOME/$SYSTEM/bin/tool")" = "$SYSTEM 42" ]
    done
    [ ! -e team.cmake ]
}

@test "a mistake in a declaration gives its line" {
    put team/template.ini '[build]' 'cflag = -O1'
    run -1 gvgen new p --template=team
    says "template.ini:2: there is no key 'cflag' in [build]"
    says "Did you mean 'cflags'?"
    put team/template.ini '[build]' 'libs = cublaz'
    run -1 gvgen new p --template=team
    says "template.ini:2: 'cublaz' is not a choice for libs"
    put team/template.ini '[sources]' 'programs = tool/*'
    run -0 gvgen new p --template=team
    says "template.ini:2: 'tool/*' matches no file"
}

@test "add uses the team's partials and helpers, at the commit that the project records" {
    put team/partials/extern-c-begin+.mustache '/* {{team}} */'
    put team/partials/list-source.mustache 'SOURCES += {{path}} # ours'
    put team/tests/check.h '/* our checks */'
    (cd team && git init -qb main && git add . && git commit -qm 1)
    project p --bare --template="file://$PWD/team" --set team=Imaging
    (cd ../team && echo '/* later */' >partials/extern-c-begin+.mustache && git commit -qam 2)
    rm tests/check.h
    gvgen add kernel scale
    holds include/p/scale.cuh '/* Imaging */'
    holds sources.mk 'SOURCES += src/scale.cu # ours'
    holds tests/check.h 'our checks'
    rm -rf ../team
    run -0 gvgen add module parser
    says "is out of reach, so gvgen's own text is used"
}

@test "a team's variable keeps its meaning in the team's partials, where gvgen has one of that name" {
    put team/template.ini '[variable packages]' 'default = ours' '[variable make]' 'default = false' \
        '[files]' 'ignore = {{^make}}x{{/make}}'
    put team/partials/readme-more+.mustache 'Packages: {{packages}}'
    put team/x x
    project p --bare --template=team
    holds README.md "Packages: ours"
    lacks Makefile libraries.mk
    [ ! -e x ]
}

@test "each released partial can be included, and added to" {
    while read -r SYSTEM file names; do
        rm -rf "$HOME/team" "$HOME/p"
        for name in $names; do
            put "$HOME/team/$name.txt.mustache" "{{> $name}}"
            put "$HOME/team/partials/$name+.mustache" "# after $name"
        done
        gvgen new "$HOME/p" --build="$SYSTEM" --rdc --template="$HOME/team"
        for name in $names; do
            holds "$HOME/p/$name.txt" "# after $name"
            grep -rF --include="$file" "# after $name" "$HOME/p"
        done
    done <<'END'
make *[Mm]*k* make-list make-includes make-names make-as-cuda make-link make-install
cmake CMakeLists.txt cmake-list cmake-rdc cmake-library cmake-programs cmake-install
autotools Makefile.am am-list am-library am-where am-cuda am-dist
END
}

@test "a team's copy of a released build file still renders and builds" {
    for SYSTEM in make cmake autotools; do
        for kind in app library; do
            [[ $SYSTEM$kind != autotoolslibrary ]] || need_in_ci libtoolize
            project "$HOME/$SYSTEM-$kind" --name=p --bare --kind=$kind --libs=m \
                --template="$ROOT/tests/fixtures/format-1/team-$SYSTEM"
            build cuda=0 prefix="$PWD/usr"
            REQUIRE_GPU='' run_tests
            target install
            compgen -G "usr/bin/p" || compgen -G "usr/lib*/libp.a"
        done
    done
}
