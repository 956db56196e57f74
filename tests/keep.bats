#!/usr/bin/env bats
# gvgen's commands, and the Makefile, touch only what they can show that they made.
# shellcheck disable=SC2016 # the odd names must stay text
load helpers

@test "make: a BUILD_DIR that it cannot handle is refused, by every goal" {
    put CUDA/thesis.txt mine
    project 'CUDA labs' --name=p --bare
    put obj/teapot.obj mine
    before=$(snapshot ..)
    for folder in "$PWD/build" 'a b' '' ' ' 'o*' 'ob?' 'a;b' '$$HOME' "it's" 'a:b' '{obj,x}'; do
        for goal in all clean; do
            run -2 make CUDA=0 "$goal" BUILD_DIR="$folder"
            says "Give one path, with no space"
        done
    done
    for folder in . ./ src/.. -rf; do
        run -2 make CUDA=0 clean BUILD_DIR="$folder"
        says "Give the build a folder of its own"
    done
    [ "$(snapshot ..)" = "$before" ]
}

@test "make: a blank or a comment after a setting is no part of it" {
    project p --bare
    put out/notes.txt mine
    printf '%s  # why\r\n' 'BUILD_DIR = out' 'CUDA = 0' 'DEBUG = 1' "PREFIX = $HOME/usr" >local.mk
    run -0 make install
    says 'CUDA: off'
    says ' -O0 -g '
    "$HOME/usr/bin/p"
    make clean BUILD_DIR='out '
    [ "$(find out -type f)" = out/notes.txt ]
}

@test "make: an obj/ or stages/ that it did not mark is neither used nor cleaned" {
    project p --bare --kind=library
    put assets/obj/teapot.obj mine
    put assets/obj/settings mine
    put build/stages/notes.txt mine
    put build/libp.so.backup mine
    mkdir bin && cp "$(type -P true)" bin/p
    before=$(snapshot)
    for goal in all clean; do
        run -2 make CUDA=0 "$goal" BUILD_DIR=assets
        says "This build did not make assets/obj. Move it away, or set BUILD_DIR"
    done
    run -2 make CUDA=0 stages
    says "This build did not make build/stages."
    run -1 gvgen stages
    says "'build/stages' holds files that gvgen stages did not make"
    make clean BUILD_DIR=bin
    make CUDA=0 all clean
    [ "$(snapshot)" = "$before" ]
}

@test "make: it shares build/stages with gvgen stages, and cleans what either made" {
    project p --bare
    echo 'CUDA = 0' >local.mk
    for first in 'make stages' 'gvgen stages'; do
        $first
        make stages
        gvgen stages
        make clean
        [ -z "$(ls -A build)" ]
    done
}

@test "make: a build that failed at once, or that the released Makefile made, is still its own" {
    cp -r "$ROOT/tests/fixtures/format-1/new-make" p && cd p
    make CUDA=0 all stages
    gvgen update
    make CUDA=0 all stages
    make clean
    [ -z "$(find build -type f)" ]
    run -2 make CUDA=0 CUDA_REPORT=false
    make CUDA=0
}

@test "make: a skip pattern does not keep out a new file that the Makefile reads" {
    cp -r "$ROOT/tests/fixtures/format-1/new-make" p && cd p
    echo "skip = '*.mk' scripts" >>gvgen.ini
    gvgen update
    cmp tools.mk "$ROOT/tests/fixtures/format-1/new-make/tools.mk"
    make CUDA=0
}

@test "update --build refuses the user's own build files, by any of their names" {
    while read -r from to file; do
        project "$HOME/$file" --name=p --bare
        gvgen update --build="$from"
        echo mine >"$file"
        echo 'skip = Makefile' >>gvgen.ini
        before=$(snapshot)
        run -1 gvgen update --build="$to"
        says "cannot move to $to, since your '$file' is in the way"
        [ "$(snapshot)" = "$before" ]
    done <<'END'
make autotools configure
make autotools Makefile.in
cmake autotools aclocal.m4
cmake autotools configure.in
cmake make makefile
cmake make GNUmakefile
autotools make Makefile
END
}

@test "update --build calls made only what a build made, and can move back onto that" {
    SYSTEM=autotools project p --bare
    for file in Makefile config.status build/release.sh build-aux/mine.sh; do put $file mine; done
    run -0 gvgen update --build=cmake
    never_says left
    rm config.status
    gvgen update --build=autotools
    SYSTEM=autotools build cuda=0
    run -0 gvgen update --build=cmake
    [ "$(grep ^left <<<"$output")" = "left     configure: the old build made it. You can delete it.
left     Makefile.in: the old build made it. You can delete it.
left     aclocal.m4: the old build made it. You can delete it.
left     autom4te.cache: it holds files from the old build, which the new one does not use.
left     build-aux: it holds files from the old build, which the new one does not use.
left     build: it holds files from the old build, which the new one does not use." ]
    gvgen update --build=autotools
}

@test "stages --html replaces only an empty file or a page of its own" {
    printing a.c 1
    printf '\0\0\0 ftypisom' >video.mp4
    truncate -s 300M zeros.bin
    put notes.md 'The page has this line:' '<meta name="generator" content="gvgen stages">'
    ln -s nowhere dangling.html
    mkdir folder
    before=$(snapshot)
    for page in video.mp4 zeros.bin notes.md dangling.html folder a.c; do
        run -1 gvgen stages a.c --html=$page
        says "$page' is not a page that gvgen stages made"
    done
    [ "$(snapshot)" = "$before" ]
    touch empty.html
    gvgen stages a.c --html=empty.html
    holds empty.html '<!DOCTYPE html>'
}

@test "stages writes through no link in its folder, and refuses a source that lies there" {
    printing a.c 1
    put mine/src/main.c mine
    mkdir out && ln -s ../a.c out/.gvgen-stages
    run -1 gvgen stages a.c --out=out
    holds a.c main
    rm out/.gvgen-stages && touch out/.gvgen-stages && ln -s ../mine out/example
    gvgen stages a.c --out=out --break=missing-object
    [ "$(cat mine/src/main.c)" = mine ]
    printing out/broken/b.c 2
    run -1 gvgen stages out/broken/b.c --out=out --break=missing-header
    says "'out/broken/b.c' is in 'out', where gvgen stages replaces files"
    holds out/broken/b.c main
}

@test "a second stages run waits for the first" {
    need_program flock
    printing a.c 1
    mkdir -p build/stages
    exec 9>build/stages/.gvgen-stages
    flock 9
    gvgen stages a.c >log 2>&1 9>&- 3>&- &
    second=$!
    until [ -s log ]; do sleep 0.1; done
    [ "$(cat log)" = "gvgen: note: waiting for another gvgen in build/stages" ]
    [ "$(ls -A build/stages)" = .gvgen-stages ]
    exec 9>&-
    wait $second
    prints stages/a 1
}

@test "no link in .gvgen/ is followed, though it stays inside the project" {
    gvgen new start --build=make --bare --vcs=none
    for pair in .gvgen/pending:../src .gvgen/once:../src/main.c .gvgen/base/cuda.mk.base:../../src/main.c \
        .gvgen/base:../src .gvgen:src .gvgen/pending:nowhere; do
        rm -rf p && cp -r start p
        rm -rf "p/${pair%:*}" && ln -s "${pair#*:}" "p/${pair%:*}"
        before=$(snapshot p)
        run -1 env -C p "$GVGEN" update --arch=86 --with=mpi
        [ "$output" = "gvgen: error: '${pair%:*}' is a symbolic link, where gvgen keeps its own records
  Remove the link, then run the command again." ]
        [ "$(snapshot p)" = "$before" ]
    done
}

@test "a file of the user's in .gvgen/pending stays, and a damaged journal undoes nothing" {
    project p --bare
    put .gvgen/pending/notes.txt mine
    gvgen add module m
    [ "$(ls .gvgen/pending)" = notes.txt ]
    put .gvgen/pending/0.old older
    put .gvgen/pending/journal 'destroy 0 0 Makefile'
    before=$(snapshot)
    run -1 gvgen update
    says "is damaged at line 1"
    [ "$(snapshot)" = "$before" ]
}

@test "a changed file, and a copy that is kept aside, keep their owner, group and mode" {
    ((EUID == 0)) || skip "only root can give a file away"
    project p --bare
    echo '# mine' >>Makefile
    chown 1234:5000 Makefile sources.mk gvgen.ini
    chmod 640 Makefile sources.mk gvgen.ini
    gvgen add module m
    gvgen update --libs=m
    [ "$(stat -c %u:%g:%a Makefile sources.mk gvgen.ini | uniq)" = 1234:5000:640 ]
    gvgen update --build=cmake
    [ "$(stat -c %u:%g:%a Makefile.gvgen-old)" = 1234:5000:640 ]

    # Without the power to give it away, a member of the group still keeps that.
    setpriv --groups=5000 --bounding-set=-chown "$GVGEN" update --rdc
    [ "$(stat -c %u:%g:%a gvgen.ini)" = 0:5000:640 ]
}

@test "a hard link is named when it is parted, and stays whole when the command fails" {
    project p --bare
    ln Makefile ../twin
    run -1 bash -c '"$GVGEN" update --libs=m >/dev/full'
    never_says link
    [ Makefile -ef ../twin ]
    run -0 gvgen update --libs=m
    last_line_is "gvgen: note: Makefile was a hard link, and is now a file of its own. Its other names keep the old text"
    lacks ../twin libraries.mk
}

@test "a symbolic link is called one, and stays one" {
    project p --bare --with=github
    for path in Makefile sources.mk .github; do mv $path "real$path" && ln -s "real$path" $path; done
    ln -s nowhere LICENSE
    run -1 gvgen update --libs=m --license=MIT --with=none
    says "unplaced Makefile: it is a symbolic link, which gvgen leaves alone, so this change has no place."
    says "blocked  LICENSE: it is a symbolic link, which gvgen leaves alone. Move it"
    says "kept     .github/workflows/ci.yml: it is no longer generated, but .github is a symbolic link"
    lacks realMakefile libraries.mk
    run -0 gvgen add module m
    says "sources.mk is a symbolic link, so the change went to realsources.mk"
    [ "$(find . -type l | wc -l)" = 4 ]
}
