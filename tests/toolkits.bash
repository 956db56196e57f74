# shellcheck shell=bash
# Toolkits of other layouts, made from the machine's own.

# Prints a variable of the real nvcc, with no quotes or option letters.
real_toolkit() {
    nvcc --dryrun -c -x cu /dev/null 2>&1 | sed -n "s/^.. $1=//p" | tail -n 1 | xargs -n 1 |
        sed 's/^-[IL]//' | tail -n 1
}

# Usage: make_toolkit FOLDER LIB. Its nvcc names lib64, and its libraries are in LIB.
make_toolkit() {
    local top=$1 lib=$1/$2 bin tool
    bin=$(real_toolkit _HERE_)
    mkdir -p "$top/bin" "$lib"
    ln "$bin/nvcc" "$top/bin" 2>/dev/null || cp "$bin/nvcc" "$top/bin"
    for tool in bin2c crt cudafe++ fatbinary nvlink ptxas; do ln -s "$bin/$tool" "$top/bin"; done
    ln -s "$(real_toolkit NVVMIR_LIBRARY_DIR)/.." "$top/nvvm"
    ln -s "$(real_toolkit INCLUDES)" "$top/include"
    cp -L "$(real_toolkit LIBRARIES)"/libcuda{rt_static,devrt}.a "$lib"
    cp -L "$(real_toolkit LIBRARIES)"/libcudart.so.[0-9][0-9] "$lib"
    [[ $2 == lib ]] || ln -s "$lib"/libcudart.so.* "$lib/libcudart.so"
    cat >"$top/bin/nvcc.profile" <<'END'
TOP = $(_HERE_)/..
CICC_PATH = $(TOP)/nvvm/bin
NVVMIR_LIBRARY_DIR = $(TOP)/nvvm/libdevice
PATH += $(CICC_PATH):$(_HERE_):
INCLUDES += "-I$(TOP)/include" $(_SPACE_)
LIBRARIES =+ $(_SPACE_) "-L$(TOP)/lib64/stubs" "-L$(TOP)/lib64"
END
}

# Usage: script PATH LINE...
script() {
    put "$1" '#!/bin/sh' "${@:2}"
    chmod +x "$1"
}

# Those that tests/contract.txt describes.
make_toolkits() {
    make_toolkit ~/usual lib64
    make_toolkit ~/other lib64
    make_toolkit ~/wheel lib
    make_toolkit ~/hpc/cuda/13 lib64
    mkdir -p ~/link/bin ~/hpc/math_libs/13/{include,lib64}
    ln -s ~/other/bin/nvcc ~/link/bin
    script ~/bin/nvcc-13 "exec $HOME/other/bin/nvcc \"\$@\""
    script ~/bin/broken 'exit 1'
    script ~/hpc/compilers/bin/nvcc "exec $HOME/hpc/cuda/13/bin/nvcc \"\$@\""
    cc -shared -x c /dev/null -o ~/hpc/math_libs/13/lib64/libcurand.so
}

# These claim to be for riscv64, and run the native compilers. There is no partial-g++, and
# partial-gcc refuses nvcc's objects as a real one would.
make_cross_compilers() {
    local claim='case " $* " in *" -dumpmachine "*) echo riscv64-linux-gnu; exit ;; esac'
    script ~/bin/whole-g++ "$claim" 'exec g++ -DFOR_RISCV "$@"'
    script ~/bin/whole-gcc "$claim" 'exec gcc "$@"'
    script ~/bin/partial-gcc "$claim" \
        'case " $* " in *" -lcudart_static "*) echo "file in wrong format" >&2; exit 1 ;; esac' 'exec gcc "$@"'
}
