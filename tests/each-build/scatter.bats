#!/usr/bin/env bats
# Files with plausible names lie all through a project. Random commands and targets run, and may
# refuse, but each of the files stays as it was. SEED and ROUNDS choose which, and how many, run.
load ../helpers

FILES=(obj/teapot.obj stages/s1.c build/x.sh build/notes/run.log build/libp.so.backup build/given.o
    out/obj/cube.obj out/stages/notes.txt out/p bin/p src/main.l src/device.y src/given.o parser.tab.c
    tests/test_device.l sources.mk.sh Makefile.sh Makefile.gvgen-old README.md.gvgen-new LICENSE
    stages.html demo.mp4 src/scale.cu samples/hello.c .github/workflows/ci.yml build-aux/mine.sh
    m4/mine.m4 cmake/Mine.cmake .gvgen/pending/notes.txt ../sibling/thesis.txt)
# Each of these stops some command or build, so only a few are there at a time.
OBSTACLES=(configure makefile GNUmakefile Makefile Makefile.in aclocal.m4 CMakeLists.txt guard.mk
    build/obj/teapot.obj build/stages/main.s build/Makefile build/p libraries.mk)
LINKS=(link.html:demo.mp4 .gitlab-ci.yml:obj/teapot.obj mpi:obj build/sources:../src
    .devcontainer:../sibling .gvgen/unplaced:../src)

# Sets `picked`. A subshell would not move RANDOM on.
pick() {
    shift $((RANDOM % $#))
    picked=$1
}

is_free() {
    [[ ! -e $1 && ! -L $1 ]]
}

scatter() {
    local path
    scattered=()
    for path in "${FILES[@]}"; do ((RANDOM % 4 == 0)) || scattered+=("$path"); done
    for path in "${OBSTACLES[@]}"; do
        if ((RANDOM % 7 == 0)) && is_free "$path"; then scattered+=("$path"); fi
    done
    for path in "${scattered[@]}"; do put "$path" "# The user wrote $path."; done
    if [[ -e demo.mp4 ]]; then printf '\0\0\0 ftypisom' >demo.mp4; fi
    for path in "${LINKS[@]}"; do
        ((RANDOM % 2)) || continue
        mkdir -p "$(dirname "${path%:*}")"
        ln -s "${path#*:}" "${path%:*}"
        scattered+=("${path%:*}")
    done
    touch -d '-1 hour' src/main.c src/device.c tests/test_device.c
    scattered+=(src/main.c src/device.c tests/test_device.c include/p/device.h)
}

state() {
    stat -c '%N %F %a %i %s %y' "${scattered[@]}"
    find "${scattered[@]}" -maxdepth 0 -type f -exec cksum {} +
}

random_gvgen() {
    pick 'add kernel scale' 'add module given' 'add sample hello' update 'update --license=MIT' \
        'update --license=none --with=none --libs=none' 'update --with=github,gitlab,devcontainer' \
        'update --libs=m --rdc' 'update --build=make' 'update --build=cmake' 'update --build=autotools' \
        'init --build=make' 'new out' 'stages --out=obj' 'stages --html=demo.mp4' 'stages --html=link.html' \
        'stages src/device.y' 'stages src/main.c --html=stages.html --out=out/stages' stages
    read -ra step <<<"gvgen $picked"
}

random_target() {
    pick all clean 'clean all' check stages install uninstall distclean
    read -ra step <<<"target $picked"
    [[ $SYSTEM == make ]] || return 0
    pick build build build out bin . .. '' 'out ' '../sibling out' '../sib*'
    step+=("BUILD_DIR=$picked")
}

@test "no command and no target changes a file of the user's" {
    export CUDA=0
    first=$SYSTEM succeeded=0
    for ((round = 0; round < ${ROUNDS:-3}; round++)); do
        RANDOM=$((${SEED:-1} * 1000 + round * 10 + ${#first}))
        pick app app library
        SYSTEM=$first project "$HOME/$round/p" --bare --kind="$picked"
        scatter
        before=$(state)
        for n in {0..11}; do
            SYSTEM=$(sed -n 's/^build = //p' gvgen.ini)
            if ((n % 6 == 0)); then
                step=(build cuda=0 "prefix=$PWD")
            elif ((RANDOM % 2)); then
                random_gvgen
            else
                random_target
            fi
            run "${step[@]}"
            echo "round $round, $SYSTEM: ${step[*]} -> $status"
            ((status < 99)) || fail "it crashed"
            ((status != 0)) || succeeded=$((succeeded + 1))
            diff <(echo "$before") <(state)
        done
    done
    ((succeeded > round))
}
