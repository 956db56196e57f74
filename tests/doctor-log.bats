#!/usr/bin/env bats
# gvgen doctor --log
load helpers

LOGS=$ROOT/tests/logs

kinds_in() {
    gvgen doctor --json --log=- | grep -o '"kind": "[^"]*' | cut -d'"' -f4
}

# Usage: all_rank_first FILTER... Runs each log through the filter first.
all_rank_first() {
    local log kind wrong=()
    for log in "$LOGS"/*.[0-9].log; do
        kind=${log##*/} && kind=${kind%%.*}
        [[ $("$@" <"$log" | kinds_in | head -1) == "${kind#clean}" ]] || wrong+=("${log##*/}")
    done
    ((${#wrong[@]} == 0)) || fail "wrong for: ${wrong[*]}"
}

@test "each log's kind ranks first, and a good build has none" {
    all_rank_first cat
}

@test "where a log cannot tell, its kind is among the first three" {
    for log in "$LOGS"/*.maybe.log; do
        kind=$(basename "$log" .maybe.log)
        kinds_in <"$log" | head -3 | grep -qx "$kind"
    done
}

@test "every kind with a sign has a log, a cause and a fix" {
    while read -r kind; do
        compgen -G "$LOGS/$kind.*.log" >/dev/null || fail "no log for $kind"
    done < <(awk -F '[][]' '/^\[/ { kind = $2 } /^sign =/ { print kind }' "$ROOT/generator/data/causes.ini" | uniq)
    cat "$LOGS"/*.log >all
    run -1 gvgen doctor --json --log=all
    never_says '": ""'
}

@test "colours, CRLF, timestamps and a neighbour's lines change nothing" {
    all_rank_first sed -e $'s/error/\e[1;31m\e[K&\e[m/; s/^/2031-05-06T07:08:09.1234567Z /; s/$/\r/' \
        -e '/^.\{29\}[a-z]/a [ 50%] Generating notes.txt'
}

@test "lines that end in CR alone read the same" {
    all_rank_first tr '\n' '\r'
}

@test "UTF-16 reads the same" {
    [ "$(iconv -f UTF-8 -t UTF-16 "$LOGS/rdc-missing.1.log" | kinds_in | head -1)" = rdc-missing ]
}

@test "a message that CMake has wrapped is joined again" {
    printf '%s\n' 'CMake Error at CMakeLists.txt:2 (project):' '  nvcc fatal : Unsupported gpu' "  architecture 'compute_35'" >log
    [ "$(kinds_in <log)" = arch-too-old ]
}

@test "it shows the line, the cause and the fix, and exits with 1" {
    printf '%s\n' 'make -j' "ptxas fatal   : Unresolved extern function '_Z1ff'" 'ld: cannot find -lcuda: No such file' >log
    run -1 gvgen doctor --log log
    [ "${lines[0]}" = "1. rdc-missing, at line 2" ]
    [ "${lines[1]}" = "   | ptxas fatal : Unresolved extern function '_Z1ff'" ]
    says "Fix: Compile with -rdc=true"
    says "2. libcuda-not-found, at line 3"
}

@test "it says when it recognises nothing, and points at the first error" {
    run -0 gvgen doctor --log=- <<<$'cc -c a.c\na.c:3:1: error: expected something else'
    says "recognises nothing"
    says "at line 2"
    run -0 gvgen doctor --json --log=/dev/null
    [ "$output" = '{"findings": []}' ]
}

@test "a log that cannot be read is an error" {
    run -1 gvgen doctor --log=nowhere
    says "cannot read 'nowhere'"
    run -1 gvgen doctor --log=.
    says "cannot read '.'"
    run -2 gvgen doctor build.log
    says "--log=build.log"
}

@test "no control character gets through, and the JSON is valid for any bytes" {
    need_in_ci python3
    printf '\e]0;title\a\e[2J\x07\x08\x7f\xc2\x9b\xff\x00"\\ CUDA driver is a stub library \x9b\n' >log
    run -1 gvgen doctor --log=log
    says "stub library"
    run -1 grep -c '[^[:print:]]' <<<"$output"
    cat "$GVGEN" >>log
    gvgen doctor --json --log=log >out || true
    python3 -c 'import json; assert json.load(open("out", encoding="utf-8"))["findings"]'
}

@test "a huge log and a huge line stream in little memory" {
    capped 64
    run -1 gvgen doctor --log=- < <(
        yes 'cc -O2 -c some/file.c -o some/file.o' | head -c 50000000
        head -c 50000000 /dev/zero | tr '\0' x
        echo ' no kernel image is available for execution'
    )
    says "no-kernel-image"
    says "no kernel image is available"
    ((${#output} < 1000))
}

@test "gvgen stages gives the same explanation" {
    need_nvcc
    put k.cu '__device__ int f();' '__global__ void k(int *x) { *x = f(); }' 'int main() {}'
    run -1 gvgen stages k.cu
    says "Fix: Compile with -rdc=true"
}
