#!/usr/bin/env bats
# What scripts/matrix runs with each toolchain.
load ../helpers
load ../signatures

@test "the default project" {
    exercise 1
}

@test "a C++ library with device linking" {
    exercise 1 --lang=c++ --kind=library --rdc --libs=driver,m
    use_installed_library
}

@test "every pattern, and a signature with its bench, for the toolkit's oldest architecture" {
    [[ $SYSTEM == make ]] || skip "one build system is enough"
    project myproj --bare
    add_every_pattern
    add_random_kernels 1 1
    gvgen add bench random0
    run -0 build cuda=1 "arch=$(nvcc --list-gpu-arch | sed 's/compute_//' | sort -n | head -1)"
    no_warnings_in "$output"
    run_tests
}
