#!/usr/bin/env bats
# Installing gvgen, and what is installed with it.
load helpers

setup_file() {
    isolate "$BATS_FILE_TMPDIR"
    make -s -C "$ROOT" dist BUILD_DIR="$PWD"
    tar xf gvgen-*.tar.gz && mv gvgen-*/ source
    make -s -j2 -C source install CFLAGS=-O0 PREFIX="/opt/my tools" DESTDIR="$PWD/stage"
    export SOURCE=$PWD/source INSTALLED="$PWD/stage/opt/my tools"
}

# Runs a command as someone who is not root, in a folder that is theirs.
as_user() {
    if ((EUID == 0)); then
        chown -R 65534:65534 "$place"
        setpriv --reuid=65534 --regid=65534 --clear-groups env -C "$place" HOME="$place" "$@"
    else
        env -C "$place" HOME="$place" "$@"
    fi
}

# Usage: serves_alone FETCH MAKE-ARGUMENT... FETCH is a command that makes the folder `source`.
serves_alone() {
    as_user sh -ec "$1"'; make -s -j2 -C source install PREFIX="$HOME/.local" "$@"; rm -rf source' sh "${@:2}"
    run -0 as_user sh -ec '.local/bin/gvgen new myproj --build=make && make -C myproj CUDA=0 && myproj/build/myproj'
    last_line_is "vector_add: * elements verified on cpu (*)"
}

teardown() {
    [[ -z ${place:-} ]] || rm -rf "$place"
}

@test "from the tarball, as a static musl program, it serves with the source gone" {
    need_in_ci musl-gcc
    place=$(mktemp -d)
    cp "$BATS_FILE_TMPDIR"/work/gvgen-*.tar.gz "$place"
    serves_alone 'tar xf gvgen-*.tar.gz && mv gvgen-*/ source' CC=musl-gcc LDFLAGS=-static CFLAGS="-O0 -Werror"
    run -0 readelf -d "$place/.local/bin/gvgen"
    says "no dynamic section"
}

@test "from a git URL, built with clang, it serves with the checkout gone" {
    need_in_ci clang
    place=$(mktemp -d)
    cp -a "$SOURCE" "$place/origin"
    (cd "$place/origin" && git init -q && git add . && git commit -qm all)
    # shellcheck disable=SC2016 # the inner shell expands it
    serves_alone 'git clone -q "file://$HOME/origin" source && rm -rf origin' CC=clang CFLAGS=-O0
}

@test "uninstall removes all that install wrote" {
    make -s -C "$SOURCE" install PREFIX="$PWD/usr"
    [ "$(find usr -type f ! -path '*/doc/*' | wc -l)" = 5 ]
    make -s -C "$SOURCE" install PREFIX="$PWD/usr"
    make -s -C "$SOURCE" uninstall PREFIX="$PWD/usr"
    [ -z "$(find usr -type f)" ]
}

@test "Graphviz's gvgen and its man page are neither overwritten nor removed" {
    for file in bin/gvgen share/man/man1/gvgen.1 share/man/man1/gvgen.1.gz; do
        rm -rf usr && put "usr/$file" "gvgen - generate graphs"
        before=$(snapshot usr)
        run -2 make -s -C "$SOURCE" install PREFIX="$PWD/usr"
        says "Graphviz"
        make -s -C "$SOURCE" uninstall PREFIX="$PWD/usr"
        [ "$(snapshot usr)" = "$before" ]
    done
}

@test "the man page formats cleanly, and has every option" {
    need_in_ci groff
    run -0 groff -man -ww -Tascii -P-cbou "$INSTALLED/share/man/man1/gvgen.1"
    never_says warning
    for command in $(gvgen help | awk '/^  [a-z]/ { print $1 }'); do
        says "gvgen $command"
        for option in $(gvgen help "$command" | awk '/^  --/ { print $1 }'); do says "$option"; done
    done
}

in_bash() {
    # shellcheck disable=SC2016 # the inner shell expands these
    bash -c 'source "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _gvgen; echo "${COMPREPLY[*]}"' \
        "$INSTALLED/share/bash-completion/completions/gvgen" gvgen "$@"
}

@test "bash completes commands, options and values" {
    [ "$(in_bash doc)" = doctor ]
    [ "$(in_bash new --b)" = "--build= --bare" ]
    [ "$(in_bash new --build = cm)" = cmake ]
    [ "$(in_bash new --lang =)" = "c++ c" ]
    [ "$(in_bash update --libs m,cub)" = m,cublas ]
    [ "$(in_bash add sample he)" = hello ]
}

@test "fish completes commands, options and values" {
    need_in_ci fish
    # shellcheck disable=SC2016 # fish expands these
    run -0 fish -c 'source $argv[1]; for line in $argv[2..]; complete -C $line; end' \
        "$INSTALLED/share/fish/vendor_completions.d/gvgen.fish" 'gvgen doc' 'gvgen new --bu' 'gvgen new --build=au' 'gvgen add ker'
    [ "$(cut -f1 <<<"$output" | xargs)" = "doctor --build --build=autotools kernel" ]
}

@test "zsh completes commands, options and values" {
    need_in_ci zsh
    need_in_ci python3
    put ~/.zshrc "fpath=('$INSTALLED/share/zsh/site-functions' \$fpath)" 'autoload -U compinit && compinit -u' \
        'gvgen() { echo "got $*." }' "PS1='ready> '"
    run -0 timeout 60 python3 "$ROOT/tests/fixtures/converse.py" zsh -d -i -- 'ready>' $'gvgen doc\t--j\t' \
        'got doctor --json.' $'gvgen new --bu\tau\t' 'got new --build=autotools.' $'gvgen add sam\the\t' 'got add sample hello.' exit
}
