# shellcheck shell=bash
# Kernels of every pattern and type, and of random signatures, for the emulator and for a GPU.

# Adds each pattern in each of its types, as PATTERN_TYPE.
add_every_pattern() {
    local path pattern type types
    for path in "$ROOT"/templates/pattern/*; do
        pattern=${path##*/}
        IFS=, read -ra types < <(sed -n 's/^types = //p' "$path/template.ini")
        for type in "${types[@]}"; do
            gvgen add kernel "${pattern}_${type##* }" --pattern="$pattern" --type="$type" >/dev/null
        done
    done
}

# Sets `picked`. A subshell would not move RANDOM on.
pick() {
    shift $((RANDOM % $#))
    picked=$1
}

pick_type() {
    pick float float float double double int int unsigned char 'signed char' 'unsigned char' short \
        'unsigned short' long 'long long' 'unsigned long long int' bool size_t ptrdiff_t int8_t uint8_t \
        int16_t uint16_t int32_t uint32_t int64_t uint64_t int_fast16_t uint_least8_t intmax_t
}

# Sets `picked` to one to three pairs of brackets.
pick_shape() {
    local shape='' rank
    for ((rank = 1 + RANDOM % 3; rank > 0; rank--)); do
        pick n n n n m m m k rows 'n + 1' '2 * m' 'k * n' 3 1
        shape+="[$picked]"
    done
    picked=$shape
}

# Sets `signature`. Many of the names are ones that the generated code wants for itself.
pick_signature() {
    local names=(a b x y in out i j sum row stream status d_x free gamma threads cpu_y run)
    local count=$((2 + RANDOM % 5)) first=$RANDOM parameters=() usual_shape shape access written
    pick_shape && usual_shape=$picked
    written=$((RANDOM % count))
    for ((place = 0; place < count; place++)); do
        pick_shape && pick "$picked" "$usual_shape" && shape=$picked
        pick 'const ' 'const ' 'const ' 'out ' '' scalar
        ((place != written)) || pick 'out ' ''
        access=$picked
        [[ $access != scalar ]] || access='' shape=''
        pick_type
        parameters+=("$access$picked ${names[(first + 5 * place) % ${#names[@]}]}$shape")
    done
    pick '' '' '' 'int n' 'unsigned m' 'int64_t k' 'uint8_t n'
    [[ -z $picked ]] || parameters+=("$picked")
    printf -v signature '%s, ' "${parameters[@]}"
    signature=${signature%, }
}

# Usage: add_random_kernels SEED COUNT. They are random0, random1 and so on, and each is printed.
add_random_kernels() {
    local number signature picked place
    RANDOM=$1
    for ((number = 0; number < $2; number++)); do
        pick_signature
        echo "random$number: $signature"
        gvgen add kernel "random$number" --args="$signature" >/dev/null || return
    done
}
