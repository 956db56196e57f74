#!/usr/bin/env bats
# gvgen's commands survive what git does to a project.
# shellcheck disable=SC2016 # Make expands these
load helpers

@test "conflict markers in a list are refused by add, update and stages, and found by doctor" {
    project p --bare
    cp sources.mk ../list
    for markers in '<<<<<<< HEAD\nSOURCES += src/a.c\n=======\n>>>>>>> x' '=======' '>>>>>>> x'; do
        sed "4s|^|$markers\n|" ../list >sources.mk
        before=$(snapshot)
        for command in 'add module m' update 'update --check' 'update --build=cmake' stages; do
            read -ra words <<<"$command"
            run -1 gvgen "${words[@]}"
            [ "${lines[0]}" = "gvgen: error: sources.mk:4: unresolved merge conflict" ]
        done
        [ "$(snapshot)" = "$before" ]
    done
    run -1 gvgen doctor --json
    says '"kind": "list-conflict"'
}

@test "conflict markers in .gvgen/ are refused, and never merged into a file" {
    project p --bare
    for file in .gvgen/once .gvgen/base/Makefile.base; do
        cp $file ../saved
        sed -i '1i <<<<<<< HEAD' $file
        run -1 gvgen update --libs=m
        says "$file"
        says "unresolved merge conflict"
        cp ../saved $file
    done
}

@test "a line that a merge brought back is named by update, doctor and stages" {
    gvgen new p --build=make --bare && cd p
    gvgen add module old && git add . && git commit -qm start && git branch other
    git rm -q src/old.c && sed -i /src.old.c/d sources.mk && git commit -qam remove
    git checkout -q other && gvgen add module older && git add . && git commit -qm add
    git merge -q --no-edit -
    run -1 gvgen update --check
    [ "$output" = "sources.mk:5: src/old.c is missing
  Restore the file, or take it off the list. If your build makes it, add it to 'skip =' in gvgen.ini.
The generated files are up to date, but the source list needs mending." ]
    run -0 gvgen update
    says "sources.mk:5: src/old.c is missing"
    run -1 gvgen doctor --json
    says '"kind": "listed-file-missing", "evidence": "sources.mk:5: src/old.c is missing"'
    run -1 gvgen stages
    says "sources.mk:5: src/old.c is missing"
}

@test "a listed file that a rule makes, or that is under an if, may be missing" {
    project p --bare
    printf '%s\n' 'ifdef EXTRA' 'SOURCES += src/extra.c' endif 'SOURCES += src/made.c' >>sources.mk
    printf 'src/made.c:\n\techo "int made;" > $@\n' >>Makefile
    gvgen update --check
    run -0 make CUDA=0
    never_says extra.c
    echo 'SOURCES += src/later.c' >>sources.mk
    echo '# see src/later.c' >>Makefile
    run -1 gvgen update --check
    echo 'skip = src/later.c' >>gvgen.ini
    run -0 gvgen update --check
    [ "$output" = "Up to date." ]
}

@test "only plain paths count as missing" {
    project q --bare
    echo 'SOURCES += $(addprefix src/,device.c)' >>sources.mk
    SYSTEM=cmake project ../p --bare
    printf '%s\n' '#[[' '==========' 'list(APPEND SOURCES a.c)' ']]' 'IF(WIN32)' 'list(APPEND SOURCES b.c)' \
        'ENDIF()' 'list(REMOVE_ITEM SOURCES c.c)' >>sources.cmake
    for folder in ../q ../p; do
        cd $folder
        gvgen update --check
        run -0 scripts/guard-build list sources.*
        [ -z "$output" ]
    done
}

@test "a .gitattributes that would let git break the scripts gets a warning" {
    put team/.gitattributes '*.png binary'
    run -0 gvgen new p --template=team
    says "a clone with core.autocrlf=true could not run this project's scripts."
    cd p
    echo '* text=auto eol=lf' >>.gitattributes
    run -0 gvgen update
    [ "$output" = "Up to date." ]
}

@test "a part that is turned off leaves the list, however often it is there" {
    for SYSTEM in make cmake autotools; do
        project "$HOME/$SYSTEM" --name=p --with=bench
        list=$(echo sources.*)
        grep bench "$list" >../again && cat ../again >>"$list"
        gvgen update --with=none
        lacks "$list" bench
    done
}

@test "a generated file that git ignores gets a warning, until it is tracked" {
    put f.c 'int f(void) { return 1; }'
    put .gitignore '*.map' '*.mk' '!/[cgls]*.mk'
    run -0 gvgen init --build=make --name=p
    says "gvgen: note: git ignores packaging/exports.map, so a clone would not be whole.
  Change the rule '*.map' at .gitignore:1, or use git add -f."
    says "git ignores tools.mk, so"
    run -0 gvgen update --check
    says "git ignores packaging/exports.map"
    git add -f packaging tools.mk
    run -0 gvgen update --check
    [ "$output" = "Up to date." ]
    echo 'test_*' >>.gitignore
    run -0 gvgen add module m
    says "git ignores tests/test_m.c"
}

@test "the user's global rules count too, and what is meant to be ignored does not" {
    put ~/.config/git/ignore .gvgen/
    run -0 gvgen new p
    says "git ignores files in .gvgen/, so"
    rm ~/.config/git/ignore
    put team/local.mk 'DEBUG = 1'
    run -0 gvgen new q --build=make --template=team
    never_says ignores
    run -0 gvgen new q/build/inner
    never_says ignores
}

@test "init adds to the user's .gitignore and .gitattributes, and changes no byte of them" {
    printing main.c 1
    printf 'Icon\r\r\n\n*.log\n' >.gitignore
    printf '\xef\xbb\xbf*.bin binary\r\n' >.gitattributes
    cp .gitignore .gitattributes "$HOME"
    gvgen init --build=make --name=p
    gvgen update --build=autotools
    for file in .gitignore .gitattributes; do cmp -n "$(wc -c <"$HOME/$file")" $file "$HOME/$file"; done
    [ "$(git check-attr eol autogen.sh)" = "autogen.sh: eol: lf" ]
    [ "$(git check-attr eol plane.ac data/mesh.am | xargs)" = "plane.ac: eol: unspecified data/mesh.am: eol: unspecified" ]

    printing utf16/main.c 1
    printf '\xff\xfe*\0.\0o\0' | tee utf16/.gitignore >"$HOME/.gitignore"
    gvgen init utf16 --build=make
    cmp utf16/.gitignore "$HOME/.gitignore"
}

@test "a project with no .gvgen/ gets it back, with its edits and removals kept" {
    for SYSTEM in make cmake autotools; do
        project "$HOME/$SYSTEM" --name=p
        sed -i '1i Mine.' README.md
        rm -r .gvgen .clangd src/cuda_check.h
        before=$(snapshot)
        rm scripts/guard-build
        run -1 gvgen update --check
        run -1 gvgen update --license=MIT
        says "Run 'gvgen update' alone first."
        run -0 gvgen update
        [ "$output" = "kept     README.md: it differs from what gvgen writes, as .gvgen/unplaced/README.md.diff shows.
created  scripts/guard-build
created  .gvgen/: its records were missing. Commit them.
Updated." ]
        [ "$(snapshot | grep -v /.gvgen)" = "$before" ]
        gvgen update --check
        gvgen update --license=MIT
        holds README.md Mine.
        holds README.md "MIT; see"
    done
}

@test "a released project with half of .gvgen/ recovers, and one with no gvgen.ini is told how" {
    cp -r "$ROOT/tests/fixtures/format-1/new-make" p && cd p
    echo '# mine' >>Makefile
    rm -r .gvgen/base
    gvgen update
    gvgen update --check
    holds Makefile '# mine'
    make CUDA=0
    rm gvgen.ini
    run -1 gvgen init
    says "copy .gvgen/base/gvgen.ini.base to gvgen.ini"
}
