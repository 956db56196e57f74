# shellcheck shell=bash

# Usage: is_installed PROGRAM. libfuzzer stands for clang's library of that name.
is_installed() {
    if [[ $1 == libfuzzer ]]; then
        echo 'int LLVMFuzzerTestOneInput(void) { return 0; }' | clang -fsanitize=fuzzer,address -x c - -o /dev/null 2>/dev/null
    else
        type -P "$1" >/dev/null
    fi
}
