#!/usr/bin/env bats
# gvgen add bench. gpu.bats runs the benchmarks on a GPU.
load helpers
load emulate

@test "a bench is one program, which runs and takes its sizes" {
    project p --bare
    gvgen add kernel axpy --args='double alpha, const double x[n], double y[n], short n'
    run -0 gvgen add bench axpy
    [ "$output" = "create bench/axpy_bench.cu
change sources.mk
create .gvgen/added/bench-axpy.ini

From the project's root, 'make' builds build/axpy_bench, if CUDA is on." ]
    run -0 --separate-stderr emulate axpy_bench -- 25000
    [ "$(tr -s ' ' <<<"$output" | sed -E '3,$s/[0-9]+\.[0-9]+/N/g')" = "axpy_device on emulated on the CPU by gvgen, with n = 25000
0.6 MB read and written, median of 21 runs
kernel N ms N GB/s Nx the copy's speed
device copy N ms N GB/s" ]
    for size in 0 -5 1e3 70000; do
        run -1 gvgen emulate axpy_bench -- $size
        says "usage: axpy_bench [n], each above 0"
    done
    run -1 gvgen emulate axpy_bench -- 1 2
    says "usage: axpy_bench [n]"
}

@test "nvcc builds the bench of a pattern, of the sample kernel and of fixed sizes, in each build system" {
    need_nvcc
    while read -r SYSTEM kind kernel options; do
        project "$HOME/$SYSTEM" --name=my-project --kind="$kind"
        [[ -z $options ]] || gvgen add kernel "$kernel" "$options"
        gvgen add bench "$kernel"
        run -0 build "$(one_arch)" </dev/null
        no_warnings_in "$output"
        if has_gpu; then run -0 "build/${kernel}_bench"; else run -1 "build/${kernel}_bench"; fi
        says "$(has_gpu && echo GB/s || echo "no NVIDIA driver")"
    done <<'END'
make library counts --pattern=histogram
cmake library vector_add
autotools app fixed --args=out bool x[4]
END
}

@test "a pattern is known by its header, with no record, in another type or another place" {
    project p --bare
    gvgen add kernel total --pattern=reduce
    rm -r .gvgen/added
    sed 's/float/double/g; s/$/\r/' include/p/total.cuh >src/sums.h
    rm include/p/total.cuh
    gvgen add bench total
    holds bench/total_bench.cu '#include "../src/sums.h"'
    holds bench/total_bench.cu 'random_array<double>(n,'
}

@test "a kernel whose parameters changed needs its signature again" {
    project p --bare
    gvgen add kernel k --args='const float x[n], out float y[n]'
    sed -i 's/float \*d_y/float *__restrict__ d_y, unsigned int step/' include/p/k.cuh
    before=$(snapshot)
    run -1 gvgen add bench k
    says "its parameters at include/p/k.cuh:"
    says "gvgen add bench k --args="
    run -1 gvgen add bench k --args='const float x[n], out float y[n], int step'
    says "--args gives (float*, float*, int, size_t), but include/p/k.cuh:"
    [ "$(snapshot)" = "$before" ]
    gvgen add bench k --args='const float x[n], out float y[n], unsigned step'
    holds bench/k_bench.cu 'k_device(d_x, d_y, step, n, nullptr)'
}

@test "a bench needs a kernel, and a free name" {
    project p --with=bench
    gvgen add kernel scale
    before=$(snapshot)
    run -1 gvgen add bench scael
    [ "${lines[1]}" = "  Did you mean 'scale'? The kernels are: scale, vector_add." ]
    run -1 gvgen add bench vector_add
    says "bench/vector_add_bench.cu exists"
    [ "$(snapshot)" = "$before" ]
}

@test "in a folder whose include/ is its own, a bench finds its kernel's header" {
    put p/main.c 'int main(void) { return 0; }'
    put p/include/time.h '#error not the one that is meant'
    cd p
    gvgen init --build=make --vcs=none
    gvgen add kernel k
    gvgen add bench k
    holds sources.mk 'bench:include'
}
