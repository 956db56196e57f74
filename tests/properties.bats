#!/usr/bin/env bats
# What must hold for any options. SEED and ROUNDS choose which, and how many, are tried.
load helpers

one_of() {
    shift $((RANDOM % $#))
    [[ -z $1 ]] || options+=("$1")
}

# Sets `options` and SYSTEM. Some sets are refused, which each property allows.
random_options() {
    options=()
    RANDOM=$((${SEED:-1} * 1000 + $1))
    local systems=(make cmake autotools)
    SYSTEM=${systems[$1 % 3]}
    one_of "" --lang=c++
    one_of "" --kind=library
    one_of "" "" --bare
    one_of "" --rdc
    one_of "" --with=github,gitlab --with=bench,devcontainer --with=bench
    one_of "" --libs=m --libs=openmp,pthread --libs=cublas,driver
    one_of "" --arch=80 --arch="8.6, 90" --arch=all-major
    one_of "" --license=MIT --license=apache-2.0
    one_of --name=p --name=My-Proj --name=a.b_c --name=class --name=device
    # shellcheck disable=SC2016 # these must stay text
    one_of "" '--author=Zoë "Z" O'\''Neil */ \ $(x)' '--author=[a], dnl #1 ${b}; @c@'
    # shellcheck disable=SC2016
    one_of "" '--description=100% ??/ `x` {{name}} <b> $$ :' --description=
    echo "round $1: --build=$SYSTEM ${options[*]}"
}

# Usage: for_any ROUNDS PROPERTY. Runs it in each project that gvgen accepts.
for_any() {
    local round accepted=0
    for ((round = 0; round < ${ROUNDS:-$1}; round++)); do
        random_options $round
        run gvgen new "$HOME/$round" --build="$SYSTEM" --vcs=none "${options[@]}"
        ((status == 2)) && continue
        ((status == 0 && ++accepted))
        cd "$HOME/$round" || return
        "$2"
    done
    ((accepted > 0))
}

builds_and_passes() {
    build cuda=0
    REQUIRE_GPU='' run_tests
}

@test "any accepted options give a project that builds" {
    need_in_ci libtoolize
    for_any 9 builds_and_passes
}

update_settles() {
    gvgen update --check
    sed -i '1i Mine.' README.md
    local change
    options=()
    one_of --rdc --no-rdc
    one_of --libs=none --libs=+m --libs=cufft
    one_of --with=none --with=+github --with=+mpi
    one_of --arch=90 --arch=native
    one_of --build=make --build=cmake --build=autotools
    change=("${options[@]}")
    gvgen update "${change[@]}"
    local once
    once=$(snapshot)
    gvgen update "${change[@]}"
    gvgen update
    [ "$(snapshot)" = "$once" ]
    holds README.md Mine.
}

@test "update is idempotent" {
    for_any 24 update_settles
}

round_trip_restores() {
    gvgen add kernel scale
    gvgen add sample hello
    local before system
    before=$(snapshot)
    for system in cmake make autotools make cmake "$SYSTEM"; do gvgen update --build="$system"; done
    diff <(echo "$before") <(snapshot)
}

@test "a round trip through the three build systems restores the files" {
    for_any 24 round_trip_restores
}
