# shellcheck shell=bash
# A project for the Python tests, with each pattern, and signatures that are hard to call.

# Run it in a project with --with=python. tests/python/ calls these kernels.
add_python_kernels() {
    local pattern name signature
    for pattern in "$1"/templates/pattern/*; do
        gvgen add kernel "my_${pattern##*/}" --pattern="${pattern##*/}"
    done
    while read -r name signature; do
        gvgen add kernel "$name" --args="$signature"
    done <<'END'
axpy double alpha, const double x[n], double y[n]
split const float x[n], out float y[n], out int count[1]
fill char value, bool on, out short y[rows][3]
image float value, out float y[h * w]
resize const float x[n], out float y[m]
rows const int starts[n + 1], const float rgb[n * k][3 * c], out float y[n], int k
cube out unsigned char out[n], const uint16_t v[n * n * n], uint8_t lambda
yield const long in[n], const float out[n], out bool size[n], signed char n
handshake int flags[2]
END
    # On the CPU it waits up to a minute for an answer. On a GPU its blocks are too large to start.
    sed -i 's/block_size = 256/block_size = 2048/' src/handshake.cu
    sed -i -e 's/<math.h>/<time.h>/' -e '/^    for (/,/^    }/c\
    volatile int *shared = flags;\
    shared[0] = 1;\
    for (time_t start = time(NULL); !shared[1] && time(NULL) - start < 60;)\
        continue;\
    shared[0] = shared[1] ? 2 : 3;' src/handshake_cpu.c
    rm python/tests/test_handshake.py
}
