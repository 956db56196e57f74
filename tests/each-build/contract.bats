#!/usr/bin/env bats
# Runs tests/contract.txt against the build, and against gvgen doctor.
# shellcheck disable=SC2016,SC2030,SC2031 # each row has a subshell of its own
load ../helpers
load ../toolkits

# Enters a project with one kernel. Rows with the same options share it.
enter_project() {
    local folder=$HOME/work/p${options[*]//[^a-z]/}
    if [[ ! -d $folder ]]; then
        project "$folder" --name=p --bare "${options[@]}"
        put src/kernel.cu '__global__ void kernel() {}' '#ifdef NEEDED' '#warning NEEDED is set' '#endif' \
            '#ifdef FOR_RISCV' '#warning for riscv64' '#endif'
        enter_in_list source src/kernel.cu
        grep -rl /usr/local/cuda . | xargs sed -i 's|/usr/local/cuda|/nonexistent|'
        [[ $SYSTEM != autotools ]] || ./autogen.sh
    fi
    cd "$folder" || return
}

cross_settings() {
    local cxx=g++
    [[ ! -e ~/bin/$1-g++ ]] || cxx=$1-g++
    case $SYSTEM in
    make) settings+=("CC=$1-gcc" "CXX=$cxx") ;;
    cmake) settings+=(-DCMAKE_SYSTEM_NAME=Linux "-DCMAKE_C_COMPILER=$1-gcc" "-DCMAKE_CXX_COMPILER=$cxx") ;;
    autotools) settings+=("--build=$(gcc -dumpmachine)" --host=riscv64-linux-gnu "CC=$1-gcc" "CXX=$cxx") ;;
    esac
}

export_setting() {
    case $SYSTEM:$1 in
    make:arch=*) export "CUDA_ARCH=${1#*=}" ;;
    cmake:arch=*) export "CUDAARCHS=${1#*=}" ;;
    cmake:NVCC=*) export "CUDACXX=${1#*=}" ;;
    *) export "${1?}" ;;
    esac
}

# Sets `settings`, and enters the project.
arrange() {
    local word words options=()
    settings=()
    rm -f ~/bin/nvidia-smi ~/usual/bin/__nvcc_device_query
    mapfile -t words < <(xargs -n 1 <<<"${1//\~/$HOME}")
    for word in "${words[@]}"; do
        case $word in
        '') ;;
        env:*) export_setting "${word#env:}" ;;
        new:*) options+=("${word#new:}") ;;
        smi=*) script ~/bin/nvidia-smi "printf '%s\n' '${word#smi=}' | sed 's|/\([0-9]\)|\n\1|g' |" \
            'case $* in *name*) sed "s/.*/A card, &, 580.1/" ;; *) cat ;; esac' ;;
        query=*) script ~/usual/bin/__nvcc_device_query "printf ${word#query=}" ;;
        cross=*) cross_settings "${word#cross=}" ;;
        path=*) PATH=${PATH/"$HOME/usual/bin"/${word#path=}} ;;
        *) settings+=("$word") ;;
        esac
    done
    enter_project || return
    # That is where doctor finds Make's settings.
    [[ $SYSTEM != make ]] || for word in "${settings[@]}"; do spell "$word"; done >local.mk
}

# Configures, and prints what the build says and the commands that it would run.
show_commands() {
    local word words=()
    for word in "${settings[@]}"; do words+=("$(spell "$word")"); done
    mkdir -p build
    # configure refuses a cache that was made with other flags.
    local cache=$HOME/config.cache
    [[ $situation != *FLAGS* && $situation != *debug* ]] || cache=/dev/null
    case $SYSTEM in
    make) make -B "${words[@]}" build/obj/settings && make -Bn "${words[@]}" ;;
    cmake)
        cmake -S . -B build -U CMAKE_CUDA_ARCHITECTURES -U 'CMAKE_*_FLAGS*' -U CMAKE_BUILD_TYPE "${words[@]}" &&
            grep '"command"' build/compile_commands.json
        ;;
    autotools) (cd build && ../configure "${words[@]}" "--cache-file=$cache" && make -n -o check-flags p) ;;
    esac 2>&1
}

one_line() {
    tr -s ' \n' ' ' <<<"$1"
}

# Usage: numbers_after PATTERN TEXT. Prints what follows each match, in the order of their numbers.
numbers_after() {
    grep -oE "$1[0-9]+[af]?" <<<"$2" | sed -E "s/$1//" | sort -u | sort -n | xargs | grep . || echo none
}

# Prints ", dropped 61" and the like for each part of the text that matches.
remarks() {
    local pattern=$1 replacement=$2
    one_line "$3" | grep -oE "$pattern" | sed -E "s/$pattern/, $replacement/" | sort -u | tr -d '\n'
}

build_architectures() {
    local said command
    if ! said=$(show_commands); then
        remarks 'cannot build for architecture ([^ ]+)\.' 'refused \1' "$said" | cut -c3-
        return
    fi
    command=$(grep -E 'nvcc .*kernel\.cu' <<<"$said")
    echo -n "code $(numbers_after sm_ "$command"), PTX $(numbers_after 'code=\[?compute_' "$command")"
    remarks 'has dropped architecture ([0-9]+),.* older toolkit' 'dropped \1' "$said"
}

doctor_architectures() {
    local said
    said=$(gvgen doctor --json)
    {
        remarks 'cannot build for architecture ([^"]+)' 'refused \1' "$said"
        remarks 'machine code: ([^;]+); PTX: ([^"]+)' 'code \1, PTX \2' "$said"
        remarks 'a toolkit that knows architecture ([0-9]+)' 'dropped \1' "$said"
    } | cut -c3-
}

# Of each kind of option, the last counts. nvcc's -O0 is its default.
options_in() {
    local words kind
    words=$(tr ' ' '\n' <<<"$1")
    for kind in '-O.' '-[DU]NDEBUG' -DLIMIT=4 -g -G; do
        grep -xE -- "$kind" <<<"$words" | tail -n 1
    done | grep -vx -e -UNDEBUG | xargs
}

build_flags() {
    local said cuda
    said=$(show_commands)
    cuda=$(options_in "$(grep -E 'nvcc .*kernel\.cu' <<<"$said")")
    echo "C: $(options_in "$(grep -E -- '-c .*src/main\.c' <<<"$said")"); CUDA: ${cuda#-O0 }"
}

failure_in() {
    one_line "$1" | grep -oE 'nvcc not found|does not run|only nvcc is supported|cannot build for riscv64' | sed 1q
}

build_toolkit() {
    local said runtime
    rm -rf build
    if ! said=$(build "${settings[@]}" arch=80 LDFLAGS=-Wl,--trace 2>&1); then
        failure_in "$said" | grep . || echo "$said"
    elif [[ $said == *"building the CPU version"* ]]; then
        echo "CPU only"
    else
        runtime=$(grep -E '^/.*/libcudart_static\.a$' <<<"$said" | xargs realpath | sort -u)
        sed -n "s|.*CUDA: $HOME/\(.*\), arch.*|\1|p" <<<"$said" | sort -u | tr -d '\n'
        echo -n ", $(dirname "${runtime#"$HOME"/}")"
        remarks '#warning (NEEDED|for riscv64)' '\1' "$said"
        remarks 'is not used, since' 'root unused' "$said"
    fi
}

doctor_toolkit() {
    local said doctor=("$GVGEN" doctor --json)
    [[ $expected == */* ]] || doctor=(without_usual_toolkit "${doctor[@]}")
    if ! said=$("${doctor[@]}"); then
        failure_in "${said//nvcc-not-found/nvcc not found}" | grep . || echo "$said"
    elif [[ $said == *"build their CPU version"* ]]; then
        echo "CPU only"
    else
        realpath -s --relative-to="$HOME" "$(grep -oE '"[^" ]+ \([0-9.]+\), which the builds' <<<"$said" | grep -oE '^"[^ ]+' | cut -c2-)"
    fi
}

# Prints the rows of a section, as SITUATION|RESULT for this system.
rows_of() {
    awk -F ' *[|] *' -v section="[$1]" -v prefix="$SYSTEM: " '
        /^\[/ { inside = $0 == section; next }
        inside && /^[^#]/ {
            for (i = 3; i <= NF; i++) if (index($i, prefix) == 1) $2 = substr($i, length(prefix) + 1)
            if ($2 != "-") print $1 "|" $2
        }' "$ROOT/tests/contract.txt"
}

# Usage: check_rows SECTION BUILD-FUNCTION [DOCTOR-FUNCTION]. doctor cannot tell a runtime's folder.
check_rows() {
    local situation expected wrong=0 count=0
    while IFS='|' read -r -u 7 situation expected; do
        count=$((count + 1))
        (
            arrange "$situation" >~/arranged 2>&1 || fail "$situation: $(cat ~/arranged)" || exit
            got=$("$2" || true)
            [[ $got == "$expected" ]] || fail "$situation: expected '$expected'; the build gave '$got'" || exit
            [[ -n ${3:-} ]] || exit 0
            got=$("$3" || true)
            [[ $1 != toolkits ]] || expected=${expected%%,*}
            [[ $got == "$expected" ]] || fail "$situation: expected '$expected'; doctor gave '$got'"
        ) || wrong=$((wrong + 1))
    done 7< <(rows_of "$1")
    ((count > 0 && wrong == 0))
}

use_toolkits() {
    need_nvcc
    make_toolkits
    make_cross_compilers
    hide nvcc nvidia-smi
    unset CUDAHOSTCXX
    PATH=$HOME/usual/bin:$HOME/bin:$PATH
}

# Gives nvcc a fixed list of architectures, and spares it the trial compiles of all but CMake.
use_quick_nvcc() {
    script ~/quick/nvcc 'case $* in' \
        '--list-gpu-arch) printf "compute_%s\n" 75 80 86 90 100 120 121 ;;' \
        "--help) echo \"'compute_100a','compute_100f','compute_90','compute_90a'\" ;;" \
        '*" conftest.cu "* | *" trial.cu "* | *"/dev/null -o "*) ;;' \
        "*) exec $HOME/usual/bin/nvcc \"\$@\" ;;" 'esac'
    PATH=$HOME/quick:$PATH
}

@test "architectures and flags are as the table says" {
    use_toolkits
    use_quick_nvcc
    check_rows architectures build_architectures doctor_architectures
    check_rows flags build_flags
}

@test "toolkits are as the table says" {
    unshare -rm true 2>/dev/null || skip "the usual toolkit cannot be hidden here"
    use_toolkits
    check_rows toolkits build_toolkit doctor_toolkit
}
