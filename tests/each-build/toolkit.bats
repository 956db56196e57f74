#!/usr/bin/env bats
# What tests/contract.txt cannot show of a build's use of nvcc.
load ../helpers

@test "a bad host compiler stops the build before any source is compiled" {
    need_nvcc
    project myproj
    unset CUDAHOSTCXX # CMake puts it before its own setting
    run ! build arch=80 CUDAHOSTCXX=/no/such/g++
    says /no/such/g++
    [ -z "$(find build -name '*person*.o')" ]
}

@test "nvcc takes the newest suffixed architecture, PTX alone, and C++20" {
    need_nvcc
    specific=$(nvcc --help | grep -oE 'compute_[0-9]+[af]' | cut -d_ -f2 | sort -n | tail -n 1)
    project p --bare
    echo 'std = 20' >>gvgen.ini
    gvgen update
    put src/kernel.cu 'static_assert(__cplusplus == 202002L);' '__global__ void kernel() {}'
    enter_in_list source src/kernel.cu
    run -0 build "arch=$specific 80-virtual"
    no_warnings_in "$output"
    says "sm_$specific"
    strings -a "$(find build -name 'kernel*.o')" | grep -F -e "-arch sm_$specific"
}
