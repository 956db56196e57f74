#!/usr/bin/env bats
# shellcheck disable=SC2016
# Settings as people type them.
load helpers

# Usage: renders_as EXPECTED LINE... The lines declare v, which is shown as its truth and its text.
renders_as() {
    put team/out.mustache '{{#v}}on{{/v}}{{^v}}off{{/v}} {{v}}'
    put team/template.ini '[variable v]  # why' "${@:2}"
    rm -rf p
    gvgen new p --template=team --vcs=none --description='1 #2' >/dev/null
    [[ $(<p/out) == "$1" ]] || fail "for ${*:2}: expected '$1', and got '$(<p/out)'"
}

@test "a comment can follow a boolean, number or choice, and free text keeps its #" {
    renders_as 'off false' 'default = false  # on the cluster'
    renders_as 'off false' $'default = "false"\t#on the cluster'
    renders_as 'off false' 'default = {{cxx}} # see {{lang}}'
    renders_as 'off false' $'default\xc2\xa0=\xc2\xa0false'
    renders_as 'on 4' 'default = 4 # cores'
    renders_as 'on -1.5e3' 'default = -1.5e3 # K'
    renders_as 'on big' 'choices = small, big # no others' 'default = Big # for now'
    renders_as 'on c#' 'choices = c# f#'
    renders_as 'on #fff' 'choices = #fff #000'
    renders_as 'on lab #1' 'default = lab #1'
    renders_as 'on #general' 'default = #general'
    renders_as 'on 4 # cores' 'default = "4 # cores"'
    renders_as 'on 1 #2' 'default = {{description}}'
    run -2 gvgen new q --template=team --set w=1
    put team/template.ini '[variable v]' 'choices = a b # c'
    run -2 gvgen new q --template=team --set v=c
    says "Choose from: a, b."
}

@test "false has its usual spellings, and prints as it was typed" {
    for word in False FALSE no Off; do renders_as "off $word" "default = $word"; done
    for word in True yes 0; do renders_as "on $word" "default = $word"; done
    renders_as 'on off' 'choices = off low high'
    renders_as 'off ' '# a variable needs no key'
    gvgen new q --template=team --set v=False --vcs=none
    [ "$(cat q/out)" = 'off False' ]
}

@test "required takes a comment, and refuses what is not a boolean" {
    put team/template.ini '[variable v]' 'required = True  # ask'
    run -2 gvgen new p --template=team
    says "the template needs a value for 'v'"
    put team/template.ini '[variable v]' 'required = ture'
    run -1 gvgen new p --template=team
    says "team/template.ini:2: 'ture' is not a choice for required"
}

@test "gvgen.ini and config.ini take comments, and update keeps them" {
    put ~/.config/gvgen/config.ini 'build = Make  # ours' 'vcs = none # no git' 'author = Lab #1'
    gvgen new p --bare && cd p
    sed -i -E '/^(author|description|#|$)/!s/$/  # why/' gvgen.ini
    gvgen update --check
    gvgen update --rdc --libs=m --description='C # and more'
    gvgen update --check
    [ "$(grep -E '^(build|rdc|libs|author|description)' gvgen.ini)" = "description = C # and more
author = Lab #1
build = make  # why
libs = m  # why
rdc = true  # why" ]
}

@test "in [variables] a typed comment is one, and a value from --set stays whole, as released too" {
    put team/out.mustache '{{room}}|{{#fast}}fast{{/fast}}'
    project p --bare --template=team --set 'room=12 #3' --set fast=true
    holds gvgen.ini 'room = "12 #3"'
    sed -i 's/^room = .*/room = 12 #3/' gvgen.ini .gvgen/base/gvgen.ini.base
    sed -i 's/^fast = .*/fast = false  # for now/' gvgen.ini
    gvgen update
    [ "$(cat out)" = '12 #3|' ]
    gvgen update --set fast=yes
    holds gvgen.ini 'fast = yes  # for now'
    gvgen update --set fast='a lot'
    [ "$(tail -2 gvgen.ini)" = $'# for now\nfast = a lot' ]
}

@test "a template's paths match in any spelling, and one that matches nothing gets a note" {
    put team/docs/a.txt a
    put team/notes.txt one
    put team/template.ini '[files]' 'drop = ./.clangd, /scripts//format CMakePresets.json  # keep README.md' \
        'ignore = docs Readme.md' 'once = ./notes.txt # Makefile'
    run -0 gvgen new p --template=team --build=make --vcs=none
    [ "$(grep note: <<<"$output")" = "gvgen: note: team/template.ini:3: 'Readme.md' matches no file. Did you mean 'README.md'?" ]
    for path in .clangd scripts/format docs; do [ ! -e p/$path ]; done
    [ -f p/README.md ]
    holds p/.gvgen/once notes.txt
    lacks p/.gvgen/once Makefile
}

@test "skip matches in any spelling, and a path that matches nothing gets a note" {
    project p --bare
    for skip in '.github README.md' './.github/, ./README.md' $'.github\nskip = README.md' \
        "'/.github/*' src/../README.md  # not the Makefile"; do
        sed -i /^skip/d gvgen.ini && echo "skip = $skip" >>gvgen.ini
        run -1 gvgen update --check --with=github --license=MIT --libs=m
        [ "$(grep -v -- '->' <<<"$output" | xargs -d '\n')" = "stale    LICENSE stale    Makefile stale    libraries.mk Not up to date. 'gvgen update --dry-run' shows why." ]
    done
    sed -i 's/^skip = .*/skip = makefile docs\/*/' gvgen.ini
    run -0 gvgen update
    [ "$output" = "gvgen: note: 'makefile', under skip in gvgen.ini, matches no file. Did you mean 'Makefile'?
gvgen: note: 'docs/*', under skip in gvgen.ini, matches no file. Paths start at the project's root.
Up to date." ]
}

@test "--exclude matches in any spelling" {
    printing lab/main.c 1
    printing lab/old/a.c 2
    printing lab/new/old/b.c 3
    for path in lab/old ./lab/old/ "$PWD/lab/old" /old ./old 'old/*'; do
        run -0 gvgen init lab --build=make --dry-run --exclude="$path"
        never_says old/a.c
        says new/old/b.c
        never_says "matches nothing"
    done
}

@test "a list with mixed line endings keeps each line's own" {
    project p --bare
    sed -i '1,2s/$/\r/' sources.mk
    cp sources.mk ../before
    gvgen add module m
    grep -v '[/_]m\.c' sources.mk | cmp - ../before
}

@test "a version takes its usual spellings, in an option or in gvgen.ini" {
    project p --bare --project-version=v2.3
    holds gvgen.ini "project_version = 2.3.0"
    sed -i 's/^project_version = .*/Version = 3  # soon/' gvgen.ini
    gvgen update
    holds Makefile "VERSION := 3.0.0"
    gvgen update --project-version 4.0.1
    [ "$(grep -i 'version = [2-4]\|soon' gvgen.ini)" = "project_version = 4.0.1
# soon" ]
    for version in 1.2.3.4 1..2 1.02 1.0-rc1 x 100000; do run -2 gvgen update --project-version=$version; done
    gvgen update --project-version=none
    holds Makefile "VERSION := 0.1.0"
    [ ! -e dist.mk ]
}

@test "packages keep their order and letter case, and a list is adjusted as the others are" {
    project p --bare --pkg=zlib,SDL2 --pkg gtk+-3.0
    before=$(snapshot)
    gvgen update --pkg=+hdf5,-zlib
    holds gvgen.ini "pkg = SDL2 gtk+-3.0 hdf5"
    for name in 'zlib>=1.2' 'a$(b)' ./x.pc; do run -2 gvgen update --pkg="$name"; done
    gvgen update --pkg="zlib SDL2 gtk+-3.0"
    [ "$(snapshot)" = "$before" ]
}

@test "flags that no build could take are refused with their line" {
    project p --bare
    cp gvgen.ini ../clean.ini
    while IFS='|' read -r section line reason; do
        printf '%s\n' "$section" "$line" | cat ../clean.ini - >gvgen.ini
        run -1 gvgen update
        says "gvgen.ini:$(wc -l <gvgen.ini): $reason"
    done <<'END'
|cflags = -DA="x|a quote in the cflags is left open
|cflags = O3|'O3' cannot be one of the project's cflags
|cppflags = $(pkg-config --cflags x)|'$(pkg-config' cannot be one
|ldlibs = z|'z' cannot be one of the project's ldlibs
[flags]|cflags = -O3|'cflags' is for the whole project
[flags]|a.c b.c = -O3|make cannot match 'a.c b.c'
END
}
