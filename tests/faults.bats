#!/usr/bin/env bats
# Whatever goes wrong while gvgen writes, the user's files stay as they were.
load helpers

setup_file() {
    cc -shared -fPIC "$ROOT/tests/fixtures/fault.c" -o "$BATS_FILE_TMPDIR/fault.so" -ldl
}

# Each of these fills the folder `start`, and sets `words` to the command to try there.
for_new() {
    mkdir start && echo mine >start/notes
    words=(new deep/myproj --build=make --bare --vcs=none)
}

for_init() {
    printing start/main.c 1
    echo '*.log' >start/.gitignore
    words=(init --build=make --name=p --vcs=none)
    export NVCC=/nowhere CC=absent CXX=absent # no trial builds, which only take time here
}

for_add() {
    gvgen new start --build=make --bare --vcs=none >/dev/null
    words=(add kernel scale)
}

for_update() {
    gvgen new start --build=make --bare --vcs=none >/dev/null
    sed -i '1i Mine.' start/README.md
    echo "# mine" >>start/Makefile
    words=(update --build=cmake --license=MIT)
}

# Usage: at_each_call FAULT CHECK. Runs the command with the fault at its first call, then its
# second, and so on, and after each runs CHECK with the exit code.
at_each_call() {
    local n code program=$GVGEN
    # The sanitizers see each error path with the first kind of fault. They would only slow the rest.
    [[ $1 == once ]] || program=${GVGEN/%sanitized?gvgen/gvgen}
    rm -rf finished && cp -a start finished && (cd finished && gvgen "${words[@]}" >/dev/null 2>&1)
    rm -rf tried && cp -a start tried
    for ((n = 1; ; n++)); do
        code=0
        rm -f mark
        { env -C tried FAULT="$1" FAULT_AT=$n FAULT_MARK="$PWD/mark" LD_PRELOAD="$BATS_FILE_TMPDIR/fault.so" \
            "$program" "${words[@]}" >/dev/null 2>errors; } 2>/dev/null || code=$?
        [[ -e mark ]] || break
        "$2" $code || fail "with fault $1 at call $n: $(cat errors)" || return
    done
    ((n > 15)) && diff -r finished tried
}

is_refused_whole() {
    [[ $1 == 1 && $(<errors) == *"gvgen: error: "*$'\n  '[A-Z]* ]] && diff -r start tried
}

# Before it starts to change the project, gvgen lets the signal end it.
is_stopped_whole() {
    if (($1 == 130)); then diff -r start tried; else is_refused_whole "$1"; fi
}

is_finished_by_next_run() {
    [[ $1 == 137 ]] || return
    # No file is ever half written: each is the old one or the new one.
    [[ -z $(comm -12 <(differing start) <(differing finished)) ]] || return
    (cd tried && gvgen "${words[@]}" >/dev/null 2>&1) && diff -r finished tried || return
    rm -rf tried && cp -a start tried
}

differing() {
    git diff --no-index --no-renames --name-only --diff-filter=AM "$1" tried | grep -v /pending/ | sort
}

survives() {
    "for_$1"
    at_each_call once is_refused_whole
    at_each_call full is_refused_whole
    at_each_call 2 is_stopped_whole
}

@test "new: an error, a full disk or SIGINT at each write leaves nothing" {
    survives new
}

@test "init: an error, a full disk or SIGINT at each write changes nothing" {
    survives init
}

@test "add: an error, a full disk or SIGINT at each write changes nothing" {
    survives add
}

@test "update: an error, a full disk or SIGINT at each write changes nothing" {
    survives update
}

@test "killed at each write, init, add and update leave whole files, and the next run finishes" {
    for command in init add update; do
        rm -rf start
        "for_$command"
        at_each_call 9 is_finished_by_next_run
    done
}

@test "the SIGINT cases hold in a suite that was started with SIGINT ignored" {
    trap '' INT
    for_add
    at_each_call 2 is_stopped_whole
    printing lab/main.c 1
    run -130 env -C lab FAULT=2 FAULT_AT=1 FAULT_MARK="$PWD/mark" LD_PRELOAD="$BATS_FILE_TMPDIR/fault.so" "$GVGEN" init
}

# After the kill the user takes back from git, or removes, each edited file that gvgen has moved or
# changed. The next run's undo must not take the last copy of an edit with it.
keeps_last_copy() {
    local file
    for file in Makefile README.md; do
        if cmp -s "start/$file" "tried/$file" && [[ ! -e tried/$file.gvgen-old ]]; then continue; fi
        rm -f "tried/$file"
        [[ $afterwards == remove ]] || cp "clean/$file" tried
    done
    (cd tried && gvgen add module m >/dev/null 2>&1) || return
    [[ ! -e tried/.gvgen/pending ]] || return
    [[ $(cat tried/Makefile* | grep -cx '# mine') == 1 ]] || return
    [[ $(cat tried/README.md* | grep -cx 'Mine.') == 1 ]] || return
    rm -rf tried && cp -a start tried
}

@test "killed at each write, and with files then restored or removed, update loses no edit" {
    for_update
    gvgen new clean --name=start --build=make --bare --vcs=none
    for afterwards in restore remove; do at_each_call 9 keeps_last_copy; done
}

@test "a real full disk changes nothing" {
    unshare -rm true 2>/dev/null || skip "no small disk can be mounted here"
    for_update
    mkdir disk
    # shellcheck disable=SC2016 # the inner shell expands these
    run -0 unshare -rm sh -c 'mount -t tmpfs -o size=256k none disk && cp -a start disk/p || exit 9
        cat /dev/zero >disk/filler; (cd disk/p && "$GVGEN" "$@") && exit 8; diff -r start disk/p' sh "${words[@]}"
    says "Free some disk space"
}

@test "a read-only folder is a clear error" {
    for command in new init add update; do
        rm -rf start
        "for_$command"
        before=$(snapshot start)
        chmod a-w start start/.gvgen 2>/dev/null || true
        run -1 without_privilege env -C start "$GVGEN" "${words[@]}"
        chmod -R u+w start
        says "Permission denied"
        says "Check the permissions"
        [ "$(snapshot start)" = "$before" ]
    done
}

@test "a closed or full stdout changes nothing" {
    for command in new init add update; do
        rm -rf start
        "for_$command"
        before=$(snapshot start)
        for redirection in '>&-' '>/dev/full'; do
            run -1 env -C start bash -c "\"\$GVGEN\" \"\$@\" $redirection" bash "${words[@]}"
            says "cannot write to standard output"
            [ "$(snapshot start)" = "$before" ]
        done
    done
}

@test "odd umasks and a path with spaces give a usable project" {
    for mask in 000 027 077 277 777; do
        mkdir "a folder $mask"
        (
            cd "a folder $mask" && umask $mask
            without_privilege "$GVGEN" new p --build=autotools --bare --vcs=none && cd p
            without_privilege "$GVGEN" add kernel scale
            without_privilege "$GVGEN" update --build=make
        )
        [ "$(stat -c %a "a folder $mask/p/Makefile")" = "$(printf %o $((0666 & ~(8#$mask & 077))))" ]
    done
    cd "a folder 777/p"
    build cuda=0
    build/p
}

@test "runs at once do not interleave" {
    project p --bare
    for name in a b c d e f; do gvgen add module "m_$name" >/dev/null 2>&1 & done
    gvgen update --license=MIT >/dev/null 2>&1
    wait
    [ "$(grep -c 'src/m_' sources.mk)" = 6 ]
    gvgen update --check
}
