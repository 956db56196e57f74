# shellcheck shell=bash
# For the programs in tests/memo/. Each stands in front of a tool, and spares one run of the tests
# from doing the same work for every project. An entry is a folder under $MEMO, which
# scripts/run-bats makes and removes. The first call of each kind really runs, and only a success
# is kept. tests/building.bash says when they are used.

# Prints the program on PATH that this one stands in front of.
real_program() {
    local program
    while read -r program; do
        [[ ! $program -ef $0 ]] || continue
        echo "$program"
        return
    done < <(type -aP "${0##*/}")
    echo "${0##*/} is not on PATH" >&2
    return 127
}

# Prints the entry for the key on stdin.
entry_for() {
    local sum
    sum=$(sha256sum)
    echo "$MEMO/${sum%% *}"
}

# Usage: record FOLDER COMMAND... Runs the command, and leaves a copy of what it says in the folder.
record() {
    local status=0
    "${@:2}" >"$1/stdout" 2>"$1/stderr" || status=$?
    replay "$1"
    return $status
}

replay() {
    cat "$1/stdout"
    cat "$1/stderr" >&2
}

# Usage: keep FOLDER ENTRY. The entry appears in one step, unless another test was first.
keep() {
    mv -T "$1" "$2" 2>/dev/null || rm -rf "$1"
}
