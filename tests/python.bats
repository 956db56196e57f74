#!/usr/bin/env bats
# How --with=python, add, remove and update keep the package. python-package.bats builds it.
load helpers

export SYSTEM=cmake
AXPY='double alpha, const double x[n], double y[n]'

package() {
    project myproj --with=python "$@"
}

bound() {
    sed -n 's/^ *BIND_KERNEL(\(.*\));.*/\1/p' python/module.cpp | xargs
}

@test "the package needs CMake, and the refusal names the way there" {
    run -2 gvgen new p --build=make --with=python
    [[ $output == "gvgen: error: --with=python works with the cmake build, and not with make
  Use --build=cmake. A project that exists moves there with 'gvgen update --build=cmake', and drops this part with 'gvgen update --with=-python'." ]]
    [[ ! -e p ]]
    SYSTEM=autotools project myproj
    gvgen add kernel axpy --args="$AXPY"
    run -2 gvgen update --with=+python
    says "gvgen update --build=cmake"
    gvgen update --build=cmake --with=+python
    [[ $(bound) == "axpy vector_add" ]]
    before=$(snapshot)
    run -2 gvgen update --build=make
    [[ $(snapshot) == "$before" ]]
    gvgen update --build=make --with=-python
    [[ ! -e python && ! -e pyproject.toml ]]
}

@test "CMake alone builds the project, and looks for no Python" {
    package
    build cuda=0
    build/myproj
    run -1 grep -ie python -e nanobind build/CMakeCache.txt
    run -0 gvgen update --check
}

@test "add kernel writes a binding, and remove kernel leaves no trace of it" {
    package
    before=$(snapshot)
    run -0 gvgen add kernel axpy --args="$AXPY" --dry-run
    says "create python/myproj/_axpy.py"
    [[ $(snapshot) == "$before" ]]
    run -0 gvgen add kernel axpy --args="$AXPY"
    last_line_is "In Python it is myproj.axpy, after: pip install ."
    [[ $(bound) == "axpy vector_add" ]]
    holds python/myproj/_axpy.py 'def axpy(alpha: float, x: Array, y: Array) -> None:'
    holds python/myproj/_axpy.pyi 'y: NDArray[numpy.float64],'
    run -0 gvgen update --check
    run -0 gvgen remove kernel axpy
    [[ $output == "removed  include/myproj/axpy.cuh
removed  src/axpy.cu
removed  src/axpy_cpu.c
removed  tests/test_axpy.c
removed  python/tests/test_axpy.py
removed  python/myproj/_axpy.py
removed  python/myproj/_axpy.pyi
updated  sources.cmake
updated  python/module.cpp
updated  python/myproj/__init__.py" ]]
    [[ $(snapshot) == "$before" ]]
}

@test "remove keeps an edited binding aside, and names the scripts that call it" {
    package
    gvgen add kernel axpy --args="$AXPY"
    run -1 gvgen remove module axpy
    says "Did you mean 'gvgen remove kernel axpy'?"
    echo '# mine' >>python/myproj/_axpy.py
    printf 'import myproj\nmyproj.axpy(2, x, y)\n' >train.py
    run -0 gvgen remove kernel axpy
    says "kept     python/myproj/_axpy.py: you edited it, so it is now python/myproj/_axpy.py.gvgen-old."
    last_line_is "train.py:2: myproj.axpy(2, x, y)"
}

@test "remove demo takes vector_add out of the package, and leaves the other kernels" {
    package
    gvgen add kernel scale
    gvgen remove demo
    cd .. && mv myproj was_demo
    package --bare
    gvgen add kernel scale
    diff -r python ../was_demo/python
}

@test "the package comes to the kernels that are there, and goes again without a trace" {
    project myproj
    gvgen add kernel axpy --args="$AXPY"
    gvgen add kernel total --pattern=reduce --type=int
    gvgen add kernel scale
    before=$(snapshot)
    gvgen update --with=+python
    [[ $(bound) == "axpy scale total vector_add" ]]
    holds python/myproj/_total.py 'int32[1]'
    # Their formulas may be the user's by now.
    lacks python/tests/test_axpy.py known
    run -0 gvgen update --check
    gvgen update --with=-python
    diff <(snapshot) - <<<"$before"
}

@test "edits outlast the package's going and coming" {
    package
    echo '# mine' | tee -a python/myproj/{_vector_add,__init__}.py
    run -0 gvgen update --with=-python
    says "kept     python/myproj/_vector_add.py: it is no longer generated, but you edited it"
    gvgen update --with=+python
    holds python/myproj/_vector_add.py '# mine'
    holds python/myproj/__init__.py '# mine'
    [[ $(bound) == vector_add && $(grep -c vector_add python/myproj/__init__.py) == 2 ]]
}

@test "a kernel whose parameters were changed is bound once its signature is given" {
    project myproj --bare
    gvgen add kernel scale
    run -1 gvgen add binding scale
    says "Run 'gvgen update --with=+python'"
    sed -i 's/size_t n/float by, size_t n/' include/myproj/scale.cuh
    run -0 gvgen update --with=+python
    says "unbound  include/myproj/scale.cuh: the sizes of scale's arrays are not known. Give them, as in: gvgen add binding scale --args="
    run -1 gvgen add binding scale --args='const float x[n], out float y[n]'
    says "--args gives (float*, float*, size_t), but include/myproj/scale.cuh:"
    gvgen add binding scale --args='const float x[n], out float y[n], float by'
    holds python/myproj/_scale.py 'def scale(x: Array, by: float, *, out: Array | None = None) -> Array:'
    run -1 gvgen add binding scale --args='const float x[n], out float y[n], float by'
    says "run 'gvgen remove binding scale' first"
    gvgen remove binding scale
    [[ $(bound) == "" && -f src/scale.cu ]]
    sed -i '/scale_cpu/d' include/myproj/scale.cuh
    run -1 gvgen add binding scale --args='const float x[n], out float y[n], float by'
    says "include/myproj/scale.cuh declares no scale_cpu, which Python needs too"
}

@test "the lists are kept whatever their line endings, quotes and comments" {
    package
    gvgen add kernel scale
    sed -i -e "s/\"scale\",/'scale',  # mine/" -e 's/^from ._vector_add import .*/&\nfrom ._zz import (\n    mine,\n)/' \
        -e 's/$/\r/;1s/^/\xef\xbb\xbf/' python/myproj/__init__.py
    sed -i 's|(scale);|( scale ); // mine|' python/module.cpp
    gvgen add kernel zzz
    gvgen remove kernel scale
    [[ $(bound) == "vector_add zzz" ]]
    lacks python/module.cpp scale
    lacks python/myproj/__init__.py scale
    holds python/myproj/__init__.py $'    "zzz",\r'
    holds python/myproj/__init__.py $'    # mine\r'
    holds python/module.cpp '    // mine'
    [[ $(grep -A1 'import vector_add' python/myproj/__init__.py | tail -1) == $'from ._zzz import zzz\r' ]]
}

@test "a line that has no place, or was changed, is left to the user" {
    package
    sed -i -e '/^__all__/,$d' -e 's/import vector_add$/import vector_add as add/' python/myproj/__init__.py
    run -1 gvgen add kernel scale
    last_line_is 'gvgen: note: python/myproj/__init__.py: gvgen found no place for this line. Add it yourself: "scale",'
    [[ $(bound) == "scale vector_add" ]]
    run -1 gvgen remove demo
    says "left     python/myproj/__init__.py: this line is yours to change: from ._vector_add import vector_add as add"
    holds python/myproj/__init__.py 'as add'
}

@test "the same words outside a list are the user's" {
    package
    gvgen add kernel scale
    mine=$'FAST = [\n    "scale",\n]\ntry:\n    from ._scale import scale\nexcept ImportError:\n    pass'
    echo "$mine" >>python/myproj/__init__.py
    sed -i 's/.*(vector_add);/#ifdef HAVE_CUDA\n&\n#endif/' python/module.cpp
    gvgen add kernel zzz
    [[ $(bound) == "scale zzz vector_add" ]]
    run -1 gvgen remove kernel scale
    says "this line is yours to change: from ._scale import scale"
    [[ $(sed -n '/^__all__/,$p' python/myproj/__init__.py | xargs) == "__all__ = [ CudaError, device, device_info, vector_add, zzz, ] $(xargs <<<"$mine")" ]]
    touch python/myproj/_util.py
    run -1 gvgen add kernel util
    says "cannot add the kernel 'util': python/myproj/_util.py exists"
    [[ ! -e src/util.cu ]]
}

@test "a binding follows the header's order and types, and never the types alone" {
    project myproj --bare
    gvgen add kernel flip --args='const float a[h][w], out float t[w][h]'
    sed -i -e 's/size_t h, size_t w/int w, int h/' -e 's/float/double/g' include/myproj/flip.cuh
    gvgen update --with=+python
    holds python/myproj/_flip.py 'a: float64[h, w]'
    [[ $(tail -3 python/myproj/_flip.py | xargs) == "w=w, h=h, )" ]]
    gvgen remove binding flip
    run -1 gvgen add binding flip --args='const double a[h][w], out double t[w][h], int h, int w'
    says "--args has 'w' in another place than include/myproj/flip.cuh:"
}

@test "shapes are never guessed from the parameters' names, and those that are given are kept" {
    project myproj --bare
    gvgen add kernel up
    gvgen add kernel mine
    rm .gvgen/added/kernel-mine.ini
    run -0 gvgen update --with=+python
    says "unbound  include/myproj/mine.cuh: the sizes of mine's arrays are not known."
    run -1 gvgen add binding mine
    gvgen remove binding up
    gvgen add binding up --args='const float in[n], out float out[4 * n]'
    gvgen update --with=-python
    gvgen update --with=+python
    holds python/myproj/_up.py 'out=_call.Result(out, 4 * n),'
}

@test "the package comes whole or not at all, and update leaves alone what is skipped" {
    project myproj
    touch python
    before=$(snapshot)
    run -1 gvgen update --with=+python
    says "cannot write 'python/Module.cmake': something of yours is in the way"
    [[ $(snapshot) == "$before" ]]
    rm python
    sed -i 's|^with =.*|with = python\nskip = python/tests python/Module.cmake|' gvgen.ini
    gvgen add kernel scale
    gvgen remove demo
    [[ $(bound) == scale && -f python/Module.cmake && ! -e python/tests ]]
    sed -i 's|^skip =.*|skip = python/module.cpp python/myproj|' gvgen.ini
    gvgen update --with=-python
    [[ $(bound) == scale && -f python/myproj/_scale.py ]]
}

@test "a kernel's header leaves the package from wherever it was moved" {
    package
    gvgen add kernel scale
    mkdir include/myproj/k && mv include/myproj/scale.cuh include/myproj/k
    sed -i 's|myproj/scale.cuh|myproj/k/scale.cuh|' src/scale* tests/test_scale.c python/module.cpp
    gvgen remove kernel scale
    lacks python/module.cpp scale
}

@test "names that Python has already give way" {
    for names in My-Proj.x_:my_proj_x_:my-proj-x signal:signal_cuda:signal-cuda Lambda:lambda_cuda:lambda-cuda; do
        IFS=: read -r name module distribution <<<"$names"
        gvgen new "$name" --with=python
        holds "$name/pyproject.toml" "name = \"$distribution\""
        holds "$name/python/tests/test_vector_add.py" "import $module"
    done
    cd signal
    gvgen add kernel call --args='const float in[n], float in_[n], int from'
    holds python/signal_cuda/_call_.py 'def call_(in__: Array, in_: Array, from_: int) -> None:'
    run -1 gvgen add kernel getter
    says "the Python package's C++ headers have the name 'getter' already"
    cmp python/signal_cuda/_call.py "$ROOT"/templates/with/python/python/*/_call.py
}

@test "a project from init gets the package once it has a kernel, and renamed helpers are found" {
    mkdir mine && cd mine
    echo 'int main(void) { return 0; }' >main.c
    run -2 gvgen init --with=python
    says "calls kernels of the form that gvgen add writes, and this project has none"
    gvgen init --build=cmake
    run -1 gvgen update --with=+python
    says "Add one first, with 'gvgen add kernel"
    gvgen add kernel scale
    mv src/cuda_check.h src/errors.h
    gvgen update --with=+python
    [[ $(bound) == scale ]]
    holds python/bind.h '#include "../src/errors.h"'
    gvgen update --check
}

@test "the pipelines build the wheel and test it" {
    package --with=python,github,gitlab
    for file in .github/workflows/ci.yml .gitlab-ci.yml; do
        holds $file 'cmake make g++ python3-dev python3-venv'
        holds $file '    .venv/bin/python -m build -Ccmake.define.MYPROJ_CUDA=ON'
        holds $file '    .venv/bin/pytest'
    done
    need_program actionlint
    actionlint .github/workflows/ci.yml
}
