#!/usr/bin/env bats
# gvgen add kernel --args, --pattern and --type. emulate-kernels.bats and gpu.bats run the kernels.
load helpers
load signatures

# Usage: declares KERNEL PARAMETERS. Compares the CPU version's, whatever its line breaks.
declares() {
    local found
    found=$(tr -s '\n ' ' ' <"include/p/$1.cuh" | sed -n "s/.* $1_cpu(\([^)]*\));.*/\1/p")
    [ "$found" = "$2" ] || fail "expected ($2), found ($found)"
}

# Prints the marked lines of a file, less their indents and marks.
marked_in() {
    sed -n 's|^ *\(.*\) /[/*] CHANGE THIS LINE.*|\1|p' "$1"
}

@test "axpy comes out whole: the same formula twice, and its known values" {
    project p --bare
    run -0 gvgen add kernel axpy --args='double alpha, const double x[n], double y[n]'
    [ "$output" = "create include/p/axpy.cuh
create src/axpy.cu
create src/axpy_cpu.c
create tests/test_axpy.c
change sources.mk
create .gvgen/added/kernel-axpy.ini

Declared in include/p/axpy.cuh. Edit the lines marked CHANGE THIS LINE.
Test it from the project's root with: make check" ]
    declares axpy 'double alpha, const double *x, double *y, size_t n'
    [ "$(marked_in src/axpy.cu)" = 'y[i] = alpha * x[i] + y[i];' ]
    [ "$(marked_in src/axpy_cpu.c)" = 'y[i] = alpha * x[i] + y[i];' ]
    [ "$(marked_in tests/test_axpy.c)" = 'const double known_y[3] = {6, 9, 12};' ]
    holds .gvgen/added/kernel-axpy.ini 'args = double alpha, const double x[n], double y[n], size_t n'
    gvgen update --check
}

@test "const is copied in, out is copied out, and neither is both; each has its own buffer" {
    project p --bare
    gvgen add kernel k --args='const float a[n], out int b[n], double c[n]'
    [ "$(grep -oE '(cudaMalloc|cudaMemcpy|cuda_free_after)\([^,]*, [a-z_]*' src/k.cu | xargs -d '\n')" = \
        "cudaMalloc(&d_a, n cudaMalloc(&d_b, n cudaMalloc(&d_c, n cudaMemcpy(d_a, a cudaMemcpy(d_c, c \
cudaMemcpy(b, d_b cudaMemcpy(c, d_c cuda_free_after(status, d_a cuda_free_after(status, d_b cuda_free_after(status, d_c" ]
}

@test "sizes that only brackets name come last, in order of first use" {
    project p --bare
    number=0
    while IFS='|' read -r signature parameters; do
        gvgen add kernel "k$((++number))" --args="$signature"
        declares "k$number" "$parameters"
    done <<'END'
const float a[m][k], const float b[k][n], out float c[m][n]|const float *a, const float *b, float *c, size_t m, size_t k, size_t n
out float m[rows][cols], int cols, float x|float *m, int cols, float x, size_t rows
const int starts[n + 1], out uint8_t rgb[n][3]|const int *starts, uint8_t *rgb, size_t n
out float out[4]|float *out
const float x[B*T][3 * C], out float y[1 + B], std::size_t T|const float *x, float *y, size_t T, size_t B, size_t C
const long unsigned int k, float const x[N], out _Bool y[N]|long unsigned int k, const float *x, bool *y, size_t N
END
}

@test "a signature reads the same however it is laid out" {
    project p --bare
    for signature in 'float a,const float x[n],out float y[n]' $' float\ta ,\r\n const float x [ n ] ,\r\n out float y[n],\r\n' \
        '(float a, const float x[n], out float y[n])' $'float a, /* in */ const float x[n], // too\n out float y[n]'; do
        rm -rf ../copy && cp -r . ../copy
        (cd ../copy && gvgen add kernel k --args "$signature" >/dev/null && snapshot | cksum) >>../sums
    done
    [ "$(wc -l <../sums)" = 4 ]
    [ "$(sort -u ../sums | wc -l)" = 1 ]
}

@test "the formula follows the shapes" {
    project p --bare
    number=0
    while IFS='|' read -r signature formula; do
        gvgen add kernel "k$((++number))" --args="$signature"
        [ "$(marked_in "src/k$number.cu" | xargs -d '\n')" = "$formula" ]
    done <<'END'
float x[n]|x[i] = 2 * x[i] + 1;
const float x[b * t][c], out float y[c][t * b]|y[row * t * b + col] = x[col * c + row];
const int x[2 * n + 1], out int y[n]|y[i] = x[i];
const float a[h][w], out float t[w][h]|t[row * h + col] = a[col * w + row];
const int a[m][k], const int b[k][n], out int c[m][n]|sum += a[row * k + j] * b[j * n + col];
const float x[n], const float w[taps], out float y[n]|sum += x[i] * w[j];
const uint8_t x[n], out float y[n], float gain, float bias|y[i] = gain * (float)x[i] + bias;
out short x[n], out short y[n]|x[i] = (short)((int)i); y[i] = (short)((int)i + 1);
END
}

@test "a result of one element gets a note, since one thread then does all" {
    project p --bare
    run -0 gvgen add kernel dot --args='const float x[n], const float y[n], out float r[1]'
    last_line_is "gvgen: note: there is a thread for each element of r?1?,*--pattern=reduce*"
}

@test "a bad signature gets a caret, its cause and a next step" {
    project p --bare
    run -2 gvgen add kernel k --args='double alpha, const duoble x[n], double y[n]'
    [ "$output" = "gvgen: error: 'duoble' is not a type that a kernel can take
  | double alpha, const duoble x[n], double y[n]
  |                     ^
  Did you mean 'double'? Use one of C's arithmetic types, or one from <stdint.h>." ]
}

@test "each kind of bad signature points at its place, and changes nothing" {
    project p --bare
    before=$(snapshot)
    # The @ stands where the caret must.
    while IFS='|' read -r marked cause; do
        run -2 gvgen add kernel k --args="${marked/@/}"
        lead=${marked%@*}
        [[ ${lines[0]} == *"$cause"* && ${lines[2]} == "  | ${lead//?/ }^" && ${#lines[@]} == 4 ]]
    done <<'END'
@|expected a type
float x[n],@, int y|expected a type
float @*x, size_t n|expected a name
float@[n] x|expected a name
float x[@]|needs a size
float x[rows@, cols]|expected ']'
float x[n + @m]|number above 0
float x[a*b*c*d*e*f*@g]|at most 6 sizes
float x[2000*@2000]|multiply to at most
float x[@restrict n]|no restrict in common
float x[n@|expected ']'
float x[n @- 1]|expected ']'
float x[@0]|number above 0
float x[@010]|number above 0
float x[@99999999999999999999999]|at most
float x[2000]@[2000]|multiply to at most
float x[a][b][c]@[d]|at most 3 dimensions
const @out float x[n]|both const and out
@out float total|only an array can be out
float @out x[n]|out goes before the type
const float x[n]@|writes no array
float x[n], int @x|'x' already
float n, float x[@n]|since it is a float
float x[@x]|since it is an array
@long double x[n]|no long double
@float _Complex z[n]|no complex type
@float4 x[n]|not a type
@unsigned float x[n]|not a type
@int int x[n]|not a type
@in float x[n]|not a type
float @class[n]|keyword
float @size_t[n]|is a type
float x[@EOF]|is taken
float @threadIdx[n]|is taken
float @__x[n]|keep for themselves
float @2x[n]|expected a name
float x[n] @float y[n]|expected ',' or the end
float x[n]@; rm x|expected ',' or the end
float @{{name}}[n]|expected a name
END
    run -2 gvgen add kernel k --args='float größe[n]'
    [ "$(snapshot)" = "$before" ]
}

@test "options that do not go together are refused" {
    project p --bare
    while IFS='|' read -r cause options; do
        read -ra options <<<"$options"
        run -2 gvgen add "${options[@]}"
        says "$cause"
    done <<'END'
--type cannot go with --args|kernel k --type=int --args=x
--pattern=reduce cannot go with --args|kernel k --pattern=reduce --args=x
Did you mean 'double'? Choose from: float, double, int.|kernel k --type=dooble
with --args, between quotes|kernel k --args=float x[n]
--type is only for a kernel|module k --type=int
--args is only for a kernel|test k --args=x
END
}

@test "the patterns keep their released functions, and take the usual spellings of a type" {
    project p --bare
    gvgen add kernel k1 && declares k1 'const float *in, float *out, size_t n'
    gvgen add kernel k2 --pattern=grid2d && declares k2 'const float *a, const float *b, float *out, size_t width, size_t height'
    gvgen add kernel k3 --pattern=reduce
    holds include/p/k3.cuh 'DeviceStatus k3(const float *in, size_t n, float *out);'
    holds include/p/k3.cuh 'double k3_cpu(const float *in, size_t n);'
    gvgen add kernel k4 --type=FP64 && declares k4 'const double *in, double *out, size_t n'
    gvgen add kernel k5 --pattern=histogram --type=uint8_t
    declares k5 'const unsigned char *in, size_t n, unsigned long long *counts'
}

@test "a team's partial still takes the place of a pattern's" {
    put team/partials/purpose.mustache '/* Ours: {{> arguments}} */'
    project p --bare --template="$PWD/team"
    gvgen add kernel k
    [ "$(head -1 include/p/k.cuh)" = '/* Ours: in, out, n */' ]
}

@test "every word of the generated code can name a parameter, or is refused" {
    need_nvcc
    project p --bare
    signature='float a, const float b[m][k][n], const float c[h][w][d], out float e[m][k][n], int f[1], out int g[2], int m'
    gvgen add kernel words --args="$signature"
    gvgen add bench words
    more=()
    words=$(cat src/words* tests/{test_words.c,check*.h} src/cuda_check.h <(sed -n '/^int main/,$p' bench/*) |
        sed '/^#include/d' | cc -fpreprocessed -dD -E -P -w -x c++ - | sed 's/"[^"]*"//g' |
        grep -oE '\b[A-Za-z][A-Za-z0-9_]*' | sed 's/^words/k0/' | sort -u)
    gvgen remove kernel words
    for word in $words; do
        if gvgen add kernel k0 --args="$signature, int $word" --dry-run >/dev/null 2>&1; then more+=("int $word"); fi
    done
    ((${#more[@]} > 60))
    for ((first = 0; first < ${#more[@]}; first += 50)); do
        gvgen add kernel "k$first" --args="$signature$(printf ', %s' "${more[@]:first:50}" | sed "s/k0/k$first/g")"
        gvgen add bench "k$first"
    done
    run -0 build "$(one_arch)"
    no_warnings_in "$output"
    run_tests
}

@test "a failure gives the sizes, the first wrong index, both values and the count" {
    project p --bare
    gvgen add kernel k --args='const int x[rows][cols], out int y[rows][cols]'
    sed -i 's|+ 1; /\* CHANGE|+ 1 + (col == 1); /* CHANGE|' src/k_cpu.c
    build cuda=0
    target build/tests/test_k
    run -1 build/tests/test_k
    [ "$output" = "tests/test_k.c:$(grep -n known_y.i tests/test_k.c | cut -d: -f1): check failed (rows = 2, cols = 3): 2 of 6 elements are wrong
  first at index 1: cpu_y[i] is 6, but known_y[i] is 5" ]
}

@test "CHECK_EACH passes no NaN, and tells 64-bit integers apart" {
    project p --bare
    while IFS='|' read -r status actual expected tolerance; do
        put one.c '#include "tests/check_arrays.h"' \
            "int main(void) { CHECK_EACH(i, 1, $actual, $expected, $tolerance); return 0; }"
        cc one.c -o one
        run "-$status" ./one
    done <<'END'
1|NAN|NAN|1
1|1.0|NAN|1
1|1.0|INFINITY|1
0|INFINITY|INFINITY|0
1|18446744073709551615u|18446744073709551614u|0
0|1000.001|1000.0|1e-5
1|1000.1|1000.0|1e-5
END
}

@test "CHECK_EACH holds small values to their own size" {
    project p --bare
    put one.c '#include "tests/check_arrays.h"' \
        'int main(int argc, char **argv) { CHECK_EACH(i, 1000, atof(argv[argc - 1]), 1e-6, 1e-5); return 0; }'
    cc one.c -o one
    ./one 1.000001e-6
    run -1 ./one 0
    last_line_is "  first at index 0: * is 0, but 1e-6 is 1e-06"
}

@test "check_arrays.h comes only with code that uses it, and a file of the user's is not taken for it" {
    project p --bare
    rm tests/check_arrays.h
    run -0 gvgen add module m
    never_says check_arrays
    echo '/* mine */' >tests/check_arrays.h
    run -1 gvgen add kernel k
    says "you have a file of that name"
    rm tests/check_arrays.h
    run -0 gvgen add kernel k
    says "create tests/check_arrays.h"
}

@test "random signatures give host code that is clean as C and as C++, and formatted" {
    need_in_ci clang-format
    need_in_ci clang++
    project my-library --bare --kind=library
    add_random_kernels "${SEED:-1}" "${ROUNDS:-40}"
    flags=(-Iinclude -Wall -Wextra -Wpedantic -Wconversion -Werror -fsyntax-only)
    clang -std=c11 "${flags[@]}" src/*_cpu.c tests/*.c
    clang++ -x c++ -std=c++17 "${flags[@]}" src/*_cpu.c tests/*.c
    scripts/format --check
}
