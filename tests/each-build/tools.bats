#!/usr/bin/env bats
# The totals of a test run, and the targets memcheck and profile, with stand-ins for NVIDIA's tools.
# shellcheck disable=SC2016
load ../helpers

# What the last run printed, less make's and ctest's own words about a failure.
ends_with() {
    local own='^(g?make.*(\*\*\*|directory)|Errors while running|Output from these|Use "--rerun)'
    diff <(printf '%s\n' "$@") <(grep -vE "$own" <<<"$output" | tail -n $#)
}

exiting() {
    put "tests/$1.c" '#include <stdlib.h>' "int main(void) { return $2; }"
    enter_in_list test "tests/$1.c"
}

# It notes its arguments in ~/calls. FINDS names the tool that has a finding, or a way to miss one.
stand_in_sanitizer() {
    stand_in compute-sanitizer <<'END'
for test; do :; done
echo "$REQUIRE_GPU $*" | sed 's,[^ ]*/.*/,,' >>"$HOME/calls"
case $FINDS:$2 in
"$2:$2") echo '========= ERROR SUMMARY: 1 error' && exit 1 ;;
warning:racecheck) echo '========= RACECHECK SUMMARY: 1 hazard displayed (0 errors, 1 warning)' && exit ;;
no-cuda:*) echo '========= Target application terminated before first instrumented API call' && exit ;;
*:racecheck) echo '========= RACECHECK SUMMARY: 0 hazards displayed (0 errors, 0 warnings)' ;;
esac
exec "$test"
END
}

# They note their arguments in ~/calls, one a line, and write a report over whatever is there.
stand_in_profilers() {
    for name in ncu nsys; do
        stand_in $name <<'END'
printf '%s\n' "${0##*/}" "$@" | sed 's,.*/,,' >"$HOME/calls"
echo report >"$(echo "$4" | sed 's/%%/%/g').${0##*/}-rep"
shift 4
while [ "${1#-}" != "$1" ]; do shift; done
exec "$@"
END
    done
}

called_with() {
    diff <(printf '%s\n' "$@") "$HOME/calls"
    rm "$HOME/calls"
}

tools_run() {
    [ "$(cut -d' ' -f3 "$HOME/calls" | xargs)" = "$*" ] || fail "expected the tools $*: $(cat "$HOME/calls")"
    rm "$HOME/calls"
}

own_profile_target() {
    case $SYSTEM in
    make) sed -i 's/^include tools.mk/profile:\n\t@echo my profile\n&/' Makefile ;;
    cmake) echo 'add_custom_target(profile echo my profile)' >>CMakeLists.txt ;;
    autotools) printf '\nprofile:\n\t@echo my profile\n' >>Makefile.am ;;
    esac
}

@test "a test run ends with its own totals, whether it passes or fails" {
    project myproj --bare
    put tests/test_device.c 'int main(void) { return 0; }'
    exiting test_a 'getenv("A") ? atoi(getenv("A")) : 0'
    exiting test_b 'getenv("B") ? (abort(), 0) : 0'
    build cuda=0
    A=77 B=1 run ! run_tests
    ends_with "$(cat "$ROOT/templates/common/partials/skipped-note.mustache")" '1 passed, 1 failed, 1 skipped'
    A=99 B=1 run ! run_tests
    ends_with '1 passed, 2 failed, 0 skipped'
    run -0 run_tests
    last_line_is '3 passed, 0 failed, 0 skipped'
    A=77 run -0 run_tests
    last_line_is '2 passed, 0 failed, 1 skipped'

    if [ "$SYSTEM" = cmake ]; then
        A=1 run ! ctest --test-dir build -j3
        run -0 ctest --test-dir build --rerun-failed --repeat until-fail:3
        last_line_is '1 passed, 0 failed, 0 skipped'
        run -0 ctest --test-dir build --show-only
        never_says passed
    fi
    [ "$SYSTEM" != autotools ] || A=1 run ! target check-TESTS
    echo broken >>tests/test_a.c
    run ! run_tests
    never_says passed
}

@test "memcheck runs the tools that are asked for, and a finding of any fails it" {
    stand_in_sanitizer
    project myproj --bare
    put tests/test_device.c '#include <stdlib.h>' 'int main(void) { return getenv("FAILS") != 0; }'
    build cuda=0
    target memcheck
    called_with '1 --tool memcheck --error-exitcode 1 --require-cuda-init no --report-api-errors no test_device'
    MEMCHECK_TOOLS='synccheck, racecheck' target memcheck
    tools_run synccheck racecheck
    for tool in memcheck racecheck initcheck synccheck; do
        FINDS=$tool run ! target memcheck MEMCHECK_TOOLS=all
        says "test_device failed under $tool."
        tools_run memcheck racecheck initcheck synccheck
    done

    # The real one exits with 0 in both these cases.
    FINDS=warning run ! target memcheck MEMCHECK_TOOLS=racecheck
    FINDS=no-cuda FAILS=1 run ! target memcheck
    FINDS=no-cuda target memcheck

    rm "$HOME/calls"
    run ! target memcheck MEMCHECK_TOOLS='memcheck race'
    ends_with "MEMCHECK_TOOLS cannot hold 'race'. Choose from memcheck, racecheck, initcheck and synccheck, or give all."
    [ ! -e "$HOME/calls" ]

    [ "$SYSTEM" = make ] || return 0
    echo 'MEMCHECK_TOOLS = initcheck  # slow' >local.mk
    run -0 target memcheck
    last_line_is '1 passed, 0 failed, 0 skipped'
    tools_run initcheck
}

@test "profile runs the chosen program under the chosen profiler, and keeps earlier reports" {
    stand_in_profilers
    project myproj --bare
    put src/main.c '#include <stdio.h>' 'int main(int n, char **words) { printf("last: %s\n", words[n - 1]); }'
    gvgen add program tool
    exiting test_failing 1
    build cuda=0
    put build/profile-1.ncu-rep mine
    put build/profile-2.sqlite mine
    ARGS="-n 'a  b;c'" run -0 target profile
    says 'last: a  b;c'
    says 'profile-3.ncu-rep in Nsight Compute'
    called_with ncu --page details --export profile-3 myproj -n 'a  b;c'
    target profile PROFILER="$BATS_TEST_TMPDIR/bin/nsys" PROGRAM=tool PROFILER_FLAGS=--trace=cuda
    called_with nsys profile --stats=true --output profile-4 --trace=cuda tool
    run ! target profile PROGRAM=tests/test_failing
    called_with ncu --page details --export profile-5 test_failing
    target clean
    [ "$(cat build/profile-[123].* | xargs)" = 'mine mine report' ]

    run ! target profile PROGRAM=toll
    says "This build has no program called 'toll'. Set PROGRAM to one of: myproj "
    run ! target profile PROFILER=nvprof
    ends_with "PROFILER cannot be 'nvprof'. Choose ncu or nsys, or give the path of one."
    hide ncu
    run ! target profile
    ends_with 'ncu not found. Install Nsight Compute, or set PROFILER to the path of ncu or nsys.'

    [ "$SYSTEM" = make ] || return 0
    printf '%s\n' 'PROFILER = nsys  # a timeline' "ARGS = \"it's\"" >local.mk
    run -0 target profile
    says "last: it's"
    run -0 make help
    says $'\nmake profile                Run PROGRAM'
}

@test "in a folder from init, profile takes the only program" {
    stand_in_profilers
    mkdir lab && cd lab
    printing answer.c 42
    gvgen init --build="$SYSTEM" --vcs=none
    holds README.md MEMCHECK_TOOLS
    build cuda=0
    run -0 target profile
    says $'42\n'
}

@test "a project called profile builds, and can be profiled" {
    stand_in_profilers
    project profile --bare
    build cuda=0
    build/profile
    target profile
    if [ "$SYSTEM" != make ]; then # where the program's target is build/profile
        [ ! -e "$HOME/calls" ]
        target gpu-profile
    fi
    called_with ncu --page details --export profile-1 profile

    [ "$SYSTEM" = cmake ] || return 0
    cmake -S . -B 'build-%p a' -G Ninja -DPROFILE_CUDA=OFF
    cmake --build 'build-%p a' --target gpu-profile
    [ -f 'build-%p a/profile-1.ncu-rep' ]
}

@test "a released project keeps its own profile target" {
    stand_in_profilers
    cp -r "$ROOT/tests/fixtures/format-1/new-$SYSTEM" old && cd old
    own_profile_target
    gvgen update
    run -0 build cuda=0
    no_warnings_in "$output"
    run -0 target profile
    says 'my profile'
    [ ! -e "$HOME/calls" ]
    target gpu-profile
    called_with ncu --page details --export profile-1 myproj
}

@test "memcheck outlasts a team's template that drops scripts/, unless that names its script" {
    stand_in_sanitizer
    put team/template.ini '[files]' 'drop = scripts/*'
    put strict/template.ini '[files]' 'drop = scripts/cuda-tools'
    gvgen new without --template=strict
    [ ! -e without/scripts/cuda-tools ]
    project myproj --bare --template=team
    put tests/test_device.c 'int main(void) { return 0; }'
    build cuda=0
    target memcheck
    tools_run memcheck
}
