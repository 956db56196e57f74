#!/usr/bin/env bats
# How a build finds nvcc and chooses architectures.
load ../helpers

# The usual place cannot be taken off this machine, so the project is pointed at an empty one.
without_toolkit() {
    hide nvcc
    grep -rl /usr/local/cuda . | xargs sed -i 's|/usr/local/cuda|/nonexistent|'
}

machine_code_in() {
    grep -E 'nvcc .*vector_add\.cu' <<<"$1" | grep -oE 'sm_[0-9]+' | cut -c4- | sort -nu | xargs
}

@test "with no toolkit it builds the CPU version, unless CUDA is required" {
    project myproj
    without_toolkit
    run -0 build
    says "nvcc not found; building the CPU version"
    run -0 build/myproj
    last_line_is "*verified on cpu (built without CUDA)"
    run ! build cuda=1
    says "nvcc not found"
}

@test "nvcc is found through CUDA_HOME, and through a symlink" {
    need_nvcc
    real=$(readlink -f "$(command -v nvcc)")
    mkdir -p "$HOME/toolkit/bin"
    ln -s "$real" "$HOME/toolkit/bin/nvcc"
    project myproj
    without_toolkit
    CUDA_HOME=$HOME/toolkit run -0 build arch=80
    says "CUDA: $real, architectures 80"
}

@test "an nvcc that is broken, or named and missing, is an error" {
    project myproj
    run ! build NVCC=/no/such/nvcc
    says "nvcc not found"
    rm -rf build
    stand_in nvcc <<<'exit 1'
    run ! build
    [[ $(xargs -0 <<<"$output" | tr -s ' \n' ' ') == *"does not run"* ]]
    [ ! -e build/myproj ]
}

@test "a bad host compiler stops the build before any source is compiled" {
    need_nvcc
    project myproj
    run ! build arch=80 CUDAHOSTCXX=/no/such/g++
    says /no/such/g++
    [ -z "$(find build -name '*person*.o')" ]
}

@test "an architecture that nvcc lacks is refused, with those that it has" {
    need_nvcc
    project myproj
    run ! build "arch=80 35"
    says "cannot build for architecture 35"
    says 90
}

@test "with no GPU the default is machine code for every major architecture, and PTX" {
    need_nvcc
    stand_in nvidia-smi <<<'echo "No devices were found"; exit 6'
    project myproj
    run -0 build
    majors=$(nvcc -Wno-deprecated-gpu-targets -arch=all-major --dryrun -c -x cu /dev/null 2>&1 |
        grep -oE 'arch=sm_[0-9]+' | cut -d_ -f2 | sort -nu | xargs)
    [ "$(machine_code_in "$output")" = "$majors" ]
    grep -E "code=\[?compute_${majors##* }" <<<"$output"
}

@test "the machine's GPUs are the default, --arch comes before them, and a setting before that" {
    need_nvcc
    stand_in nvidia-smi <<<'printf "8.6\n8.6\n"'
    project detected
    run -0 build
    [ "$(machine_code_in "$output")" = 86 ]
    project ../chosen --arch=sm_89
    run -0 build
    [ "$(machine_code_in "$output")" = 89 ]
    run -0 build "arch=90 80"
    [ "$(machine_code_in "$output")" = "80 90" ]
}
