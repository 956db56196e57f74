#!/usr/bin/env bats
# What scripts/matrix runs with each toolchain.
load ../helpers

@test "the default project" {
    exercise 1
}

@test "a C++ library with device linking" {
    exercise 1 --lang=c++ --kind=library --rdc --libs=driver,m
    use_installed_library
}
