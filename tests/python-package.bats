#!/usr/bin/env bats
# shellcheck disable=SC2030,SC2031 # each test has variables of its own
# Builds and installs the package with $PYTHON, and runs its own tests and those of tests/python/.
load helpers
load python-kernels
load signatures

export SYSTEM=cmake
export PYTHONDONTWRITEBYTECODE=1 PIP_NO_INDEX=1 PIP_DISABLE_PIP_VERSION_CHECK=1

need_python() {
    [[ -n ${PYTHON:-} ]] && return
    [[ -z ${CI:-} ]] || fail "PYTHON is not set" || return
    skip "PYTHON is not set"
}

# Shows pytest's totals, since the cases that it skips are no tests of Bats's.
run_pytest() {
    run -0 "$PYTHON" -m pytest -q -p no:cacheprovider "$@"
    echo "# pytest: ${lines[-1]}" >&3
}

@test "with no toolkit, a wheel built from the sdist runs every kernel's CPU version" {
    need_python
    hide nvcc
    without_usual_toolkit true || skip "the usual toolkit cannot be hidden here"
    project myproj --with=python --license=MIT --author='Zoë "Z" O'\''Neil' --description='100% \ "x" {{y}}'
    add_python_kernels "$ROOT"
    add_random_kernels "${SEED:-1}" "${ROUNDS:-6}"
    sed -i 's/^with =.*/&\ncxxflags = -fno-exceptions -fno-rtti/' gvgen.ini
    gvgen update
    without_usual_toolkit "$PYTHON" -m build --no-isolation -Ccmake.build-type=Debug
    "$PYTHON" -m pip install --no-deps --target=../site dist/myproj-0.1.0-cp312-abi3-linux_*.whl
    holds ../site/myproj-*/METADATA 'Summary: 100% \ "x" {{y}}'
    [[ $(cd ../site && echo * myproj/{*.so,py.typed,_axpy.*}) == \
        "myproj myproj-0.1.0.dist-info myproj/_native.abi3.so myproj/py.typed myproj/_axpy.py myproj/_axpy.pyi" ]]
    export PYTHONPATH=$PWD/../site
    run -0 "$PYTHON" -c 'import myproj; print(myproj.device(), myproj.device_info())'
    [[ $output == "cpu built without CUDA" ]]
    REQUIRE_GPU='' run_pytest
    REQUIRE_GPU='' run_pytest "$ROOT/tests/python"
    REQUIRE_GPU=1 run -1 "$PYTHON" -m pytest -q -k vector_add
    says "Failed: built without CUDA"
}

@test "an editable install of a CUDA library needs no driver, and follows edits to its types" {
    need_python
    need_nvcc
    project my-lib --with=python --kind=library --lang=c++ --rdc --bare --libs=driver,cublas
    gvgen add kernel scale --args='const float x[n], out float y[n]'
    # It sees the packages of $PYTHON, which may be in a venv itself.
    "$PYTHON" -m venv --without-pip .venv
    "$PYTHON" -c 'import sys; print(*sys.path[1:], sep="\n")' >"$(echo .venv/lib/*/site-packages)/outer.pth"
    PYTHON=$PWD/.venv/bin/python
    install=("$PYTHON" -m pip install --no-build-isolation -e . -Ccmake.build-type=Debug)
    has_gpu || export CUDAARCHS=80
    with_memo "${install[@]}"
    module=$("$PYTHON" -c 'import my_lib; print(my_lib._native.__file__)')
    run -0 readelf --dynamic "$module"
    never_says libcu
    run -0 nm --dynamic --defined-only "$module"
    says PyInit__native
    never_says my_lib_
    never_says cuda
    run -0 "$PYTHON" -c 'import my_lib; print(my_lib.device_info())'
    never_says "built without CUDA"
    run_pytest

    sed -i 's/float/double/g' include/my-lib/scale.cuh src/scale*
    sed -i 's/Runs the kernel scale/Scales/' python/my_lib/_scale.py
    with_memo "${install[@]}"
    run -0 "$PYTHON" -c 'import my_lib, numpy; print(repr(my_lib.scale(numpy.ones(2))), my_lib.scale.__doc__[:7])'
    [[ $output == "array([3., 3.]) Scales." ]]
    sed -i 's/^        n=n,/        n=n, more=1,/' python/my_lib/_scale.py
    run -1 "$PYTHON" -c 'import my_lib, numpy; my_lib.scale(numpy.ones(2))'
    last_line_is "RuntimeError: the compiled module has no scale with the parameters that its Python function passes. *"
}

@test "on a GPU every kernel runs on PyTorch, CuPy and JAX arrays, on their streams" {
    need_python
    need_gpu
    project myproj --with=python
    add_python_kernels "$ROOT"
    add_every_pattern
    add_random_kernels "${SEED:-1}" "${ROUNDS:-40}"
    "$PYTHON" -m pip install --no-build-isolation --no-deps --target=../site .
    export PYTHONPATH=$PWD/../site
    run_pytest
    run_pytest "$ROOT/tests/python"
}
