# shellcheck shell=bash
# shellcheck disable=SC2154 # Bats sets output
# Gives a project code that uses its options, then builds, tests and installs it.

export ALL_LIBS=cublas,cufft,curand,cusolver,cusparse,nvrtc,driver,openmp,m

setting() {
    sed -n "s/^$1 = //p" gvgen.ini
}

toolkit_has() {
    echo "#include <$1>" | nvcc -Wno-deprecated-gpu-targets -E -x cu - >/dev/null 2>&1
}

need_cuda_libraries() {
    need_nvcc
    toolkit_has cusolverDn.h || skip "this toolkit has no maths libraries"
}

add_fixture() {
    local role=$1 file folder=src
    shift
    [[ $role == source ]] || folder=tests
    for file; do
        cp "$ROOT/tests/fixtures/$file" $folder/
        enter_in_list "$role" "$folder/$file"
    done
}

use_options() {
    if [[ $(setting rdc) == true ]]; then
        add_fixture source rdc_callee.cu rdc_caller.cu
        add_fixture test test_rdc.cu
    fi
    if [[ $(setting libs) == *cusolver* ]]; then add_fixture test test_libraries.cu; fi
    if [[ $(setting libs) == *openmp* ]]; then
        add_fixture source threads.c
        add_fixture test test_threads.c
    fi
}

on_ranks() {
    with_local_mpi mpirun -n "$@"
}

with_local_mpi() {
    OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1 \
        PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe OMPI_MCA_pml=ob1 \
        OMPI_MCA_btl=self,tcp OMPI_MCA_btl_tcp_if_include=lo "$@" 3>&-
}

# Usage: exercise 0|1 [OPTION...], where 1 builds with CUDA. The project is named myproj.
exercise() {
    local cuda=$1 program
    shift
    ((cuda == 0)) || need_nvcc
    [[ $cuda$* != 1*cusolver* ]] || need_cuda_libraries
    [[ $* != *mpi* ]] || need_in_ci mpirun
    [[ $SYSTEM$* != autotools*library* ]] || need_in_ci libtoolize
    rm -rf "$HOME/myproj" "$HOME/prefix"
    project "$HOME/myproj" "$@"
    use_options
    run -0 build "cuda=$cuda" "$(one_arch)" "prefix=$HOME/prefix"
    no_warnings_in "$output"
    if ((cuda)); then run_tests; else REQUIRE_GPU='' run_tests; fi
    run_cold build/myproj
    run -0 readelf -d build/myproj
    never_says stubs
    target install
    for program in build/vector_add_mpi build/mpi_ranks; do
        [[ ! -e $program ]] || on_ranks 2 $program
    done
    if [[ $cuda$* == 1*cusolver* ]]; then
        run run_cold build/tests/test_libraries
        says "NVRTC compiled a kernel"
    fi
}

# Installs a library, moves it, deletes the project, and uses it as others would.
use_installed_library() {
    local prefix=$HOME/moved where=cpu lib flags
    if has_gpu; then where=gpu; fi
    mv "$HOME/prefix" "$prefix"
    cd "$HOME" && rm -rf myproj
    lib=$(dirname "$(find "$prefix" -name libmyproj.a)")
    need_in_ci pkg-config
    export PKG_CONFIG_PATH=$lib/pkgconfig

    run -0 readelf -d "$lib/libmyproj.so"
    says "soname: [libmyproj.so.0]"
    never_says stubs
    run -0 nm -DC --defined-only "$lib/libmyproj.so"
    says myproj_vector_add_device
    never_says myproj_cuda_failed
    run -1 grep -vE ' (myproj_[a-z_]+|(.* for )?myproj::.*)$' <<<"$output"

    cp -r "$ROOT/tests/fixtures/consumer" .
    # conda-forge's linker finds its own C++ runtime only by the LDFLAGS that activation sets.
    LDFLAGS=-Wl,-rpath-link,$(dirname "$("${CC:-cc}" -print-file-name=libstdc++.so.6)")
    export LDFLAGS
    read -ra flags < <(pkg-config --cflags --libs myproj)
    "${CC:-cc}" consumer/main.c "${flags[@]}" "$LDFLAGS" "-Wl,-rpath,$lib" -o shared
    read -ra flags < <(pkg-config --cflags --libs --static myproj | sed 's/-lmyproj /-l:libmyproj.a /')
    "${CC:-cc}" consumer/main.c "${flags[@]}" -o static
    cmake -S consumer -B consumer/build "-DCMAKE_PREFIX_PATH=$prefix"
    cmake --build consumer/build
    for program in ./shared ./static consumer/build/{shared,static}; do
        run -0 run_cold "$program"
        [ "$output" = "11 22 33 on $where" ]
    done
    run -0 readelf -d static consumer/build/static
    never_says libmyproj

    need_in_ci python3
    run -0 python3 consumer/call.py "$lib/libmyproj.so.0"
    [ "$output" = "11 22 33 on $where" ]
}
