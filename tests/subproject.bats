#!/usr/bin/env bats
# A CMake project inside a larger one. scripts/matrix runs this with CMake 3.22 and 4 too.
# shellcheck disable=SC2016
load helpers
load toolkits

# The hardest child: C++, with device linking, another library and a program.
child() {
    gvgen new solver --build=cmake --kind=library --lang=c++ --rdc --libs=m --bare --arch=80 --vcs=none >/dev/null
    (cd solver && gvgen add kernel scale >/dev/null)
}

# Usage: parent LANGUAGE SUFFIX LINE... Its programs link each library of solver, if that is there.
parent() {
    put "use.$2" '#ifdef WITH_SOLVER' '#include <solver/scale.cuh>' '#endif' 'int main(void) {' '#ifdef WITH_SOLVER' \
        'void (*volatile function)(void) = (void (*)(void))solver_scale;' 'return !function;' '#endif' '}'
    put CMakeLists.txt 'cmake_minimum_required(VERSION 3.22)' "project(parent $1)" 'option(FEATURE "" OFF)' "${@:3}" \
        "add_library(own STATIC use.$2)" 'install(TARGETS own)' \
        'if(TARGET solver::static)' 'foreach(kind static solver)' "add_executable(with_\${kind} use.$2)" \
        'target_link_libraries(with_${kind} PRIVATE solver::${kind})' \
        'target_compile_definitions(with_${kind} PRIVATE WITH_SOLVER)' 'endforeach()' 'endif()'
}

links_and_runs() {
    run -0 cmake --build "$1" -j2 --target own with_static with_solver
    # conda's linker says this of any C++ library that a C program uses.
    no_warnings_in "$(grep -v 'libstdc++.so.6, needed by' <<<"$output")"
    run_cold "$1/with_static"
    run_cold "$1/with_solver"
}

# Configures without the child and with it, twice as the second reads the cache, and compares them.
changes_nothing() {
    local folder
    cmake -S . -B alone -DFEATURE=ON -DCMAKE_BUILD_TYPE=Debug "$@"
    cmake -S . -B both -DFEATURE=ON -DCMAKE_BUILD_TYPE=Debug "$@" -DCHILD=ON -DSOLVER_CUDA=ON
    cmake both
    links_and_runs both
    cmake --build alone
    for folder in alone both; do
        grep -E '^[A-Za-z].*:[A-Z]+=' $folder/CMakeCache.txt | grep -v ':INTERNAL=' | sed "s|/$folder||" | sort >$folder.cache
        cmake --install $folder --prefix "$PWD/$folder.usr"
    done
    [ -z "$(comm -23 alone.cache both.cache)" ]
    [ -z "$(comm -13 alone.cache both.cache | grep -E '^CMAKE_(INSTALL|PROJECT|CUDA_ARCHITECTURES)' || true)" ]
    diff <(grep -v '^#' alone/CMakeFiles/own.dir/flags.make) <(grep -v '^#' both/CMakeFiles/own.dir/flags.make)
    diff <(cd alone.usr && find .) <(cd both.usr && find .)
    [ ! -e both/compile_commands.json ]
    [ -z "$(find both -name CTestCustom.cmake)" ]
}

@test "a C project keeps its settings, which do not break the child" {
    need_nvcc
    child
    parent C c 'add_compile_options(-Wall -Werror -include stdint.h -DFROM_PARENT "$<$<CONFIG:Debug>:-Wshadow;-Ofast>")' \
        'set(CMAKE_CXX_VISIBILITY_PRESET hidden)' \
        'set(CMAKE_CUDA_VISIBILITY_PRESET hidden)' 'set(CMAKE_CXX_STANDARD 98)' 'set(LIBRARIES no_such_library)' \
        'set(parent_VERSION 2)' \
        'if(CHILD)' 'add_subdirectory(solver)' 'endif()' 'add_custom_target(solver)'
    changes_nothing
    grep -E '^CUDA_FLAGS.*compute_80.*-DFROM_PARENT' both/solver/CMakeFiles/solver_objects.dir/flags.make
}

@test "a C++ project keeps its settings, by FetchContent, and can ask to install the child" {
    need_nvcc
    child
    parent CXX cpp 'include(FetchContent)' 'FetchContent_Declare(solver SOURCE_DIR "${PROJECT_SOURCE_DIR}/solver")' \
        'if(CHILD)' 'FetchContent_MakeAvailable(solver)' 'endif()'
    changes_nothing
    cmake both -DSOLVER_INSTALL=ON
    cmake --install both --prefix "$HOME/usr"
    ls "$HOME"/usr/lib*/libsolver.so "$HOME/usr/include/solver/scale.cuh"
}

@test "a CUDA project keeps its compiler, named through a symlink, and gives its architectures" {
    need_nvcc
    child
    ln -s "$(dirname "$(readlink -f "$(command -v nvcc)")")/.." toolkit
    parent CUDA cu 'set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)' 'add_compile_options(--use_fast_math)' \
        'if(CHILD)' 'add_subdirectory(solver)' 'endif()'
    changes_nothing "-DCMAKE_CUDA_COMPILER=$PWD/toolkit/bin/nvcc" -DCMAKE_CUDA_ARCHITECTURES=86
    holds both/solver/CMakeFiles/solver_objects.dir/flags.make sm_86
}

@test "a project can have two children, and enable CUDA after them" {
    need_nvcc
    child
    gvgen new other --build=cmake --bare --arch=86 --vcs=none
    parent C cu 'add_subdirectory(solver)' 'add_subdirectory(other)' 'enable_language(CUDA)'
    cmake -S . -B build
    cmake build
    cmake --build build -j2 --target own other
    build/other/other
    lacks build/CMakeFiles/own.dir/flags.make compute_
    holds build/solver/CMakeFiles/solver_objects.dir/flags.make compute_80
}

@test "a project that found no CUDA is not given it, and its -Werror is its own" {
    gvgen new app --build=cmake --vcs=none
    put CMakeLists.txt 'cmake_minimum_required(VERSION 3.22)' 'project(parent C)' \
        'string(APPEND CMAKE_C_FLAGS " -Wc++-compat -Werror -Werror=declaration-after-statement")' 'add_subdirectory(app)'
    run -0 cmake -S . -B build -DCMAKE_CUDA_COMPILER=NOTFOUND
    says "building the CPU version"
    grep -E '^CMAKE_CUDA_COMPILER:[A-Z]+=NOTFOUND$' build/CMakeCache.txt
    cmake --build build
    build/app/app
    [ ! -e build/app/tests ]
}

@test "the toolkit that a parent has found is the child's, and another compiler is refused" {
    need_nvcc
    make_toolkit ~/other lib64
    echo another version >>~/other/lib64/libcudart_static.a
    gvgen new app --build=cmake --bare --arch=80 --vcs=none
    put CMakeLists.txt 'cmake_minimum_required(VERSION 3.22)' 'project(parent C)' \
        "set(CUDAToolkit_ROOT $HOME/other)" 'find_package(CUDAToolkit REQUIRED)' 'unset(CUDAToolkit_ROOT)' 'add_subdirectory(app)'
    run ! cmake -S . -B mixed "-DCMAKE_CUDA_COMPILER=$(readlink -f "$(command -v nvcc)")"
    [[ $(xargs <<<"$output") == *"is not the runtime of"* ]]
    cp -L "$(real_toolkit LIBRARIES)/libcudart_static.a" ~/other/lib64
    run -0 cmake -S . -B build
    says "CUDA: $HOME/other/bin/nvcc"
}
