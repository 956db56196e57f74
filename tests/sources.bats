#!/usr/bin/env bats
# What editors and other compilers make of the generated sources.
load helpers

# Each header, and names that need it.
HEADERS='
<stdbool.h> bool true false
<stddef.h>|<stdio.h>|<stdlib.h>|<string.h> size_t NULL
<stdint.h>|<cstdint> u?int[0-9a-z]+_t SIZE_MAX U?INT[0-9]+_M[AXIN]+
<limits.h> U?INT_M[AXIN]+
<stdio.h> FILE stdout stderr s?n?f?printf f?puts fflush f?putc(har)? tmpfile fclose fgets fread
<stdlib.h> [mc]alloc free exit getenv strto[a-z]+ EXIT_[A-Z]+
<string.h> str(n?cmp|len|str|n?cpy) mem(cmp|cpy|set)
<math.h>|<cmath> NAN INFINITY fabsf? isnan isinf isfinite
<mpi.h> MPI_[A-Za-z_]+
<cuda_runtime_api.h> cuda[A-Z][A-Za-z_]+
<algorithm> std::(sort|copy|min|max)
<charconv> std::from_chars
<cstddef> std::size_t
<exception> std::exception
<functional> std::function
<iosfwd>|<ostream>|<iostream> std::ostream
<iostream> std::(cout|cerr)
<memory> std::(make_unique|unique_ptr)
<sstream> std::ostringstream
<stdexcept> std::(invalid_argument|runtime_error)
<string> std::(string|to_string)
<string_view> std::string_view
<system_error> std::errc
<utility> std::move
<vector> std::vector
"check.h" CHECK_DEVICE is_close
"p/device.h" DeviceStatus DEVICE_[A-Z]+ device_(error|select) pinned_(alloc|free)
"p/person.h(pp)?" Person person_[a-z]+'

# Prints each header that a file needs and lacks. A source can rely on what its own header includes.
missing_headers() {
    local stem=${1##*/} code includes header names
    stem=${stem%.*}
    code=$(cc -fpreprocessed -dD -E -w -x c++ "$1" | sed 's/"[^"]*"//g; /^#include/d')
    includes=$(grep -hs '^#include' "$1" "${1%%/*}/include/p/${stem%_cpu}".*) || true
    includes+=" \"${1##*/}\" \"p/${1##*/}\""
    [[ $1 != *pp && $1 != *.cu ]] || includes+=" <stdbool.h>"
    [[ $1 != *.cu ]] || includes+=" <cuda_runtime_api.h>" # nvcc includes it
    while read -r header names; do
        [[ $code =~ [^[:alnum:]_:.](${names// /|})[^[:alnum:]_] ]] || continue
        local name=${BASH_REMATCH[1]}
        [[ $includes =~ $header ]] || echo "$1: $name needs $header"
    done <<<"${HEADERS#?}"
}

add_everything() {
    for kind in module program test; do gvgen add $kind my_$kind; done
    for path in "$ROOT"/templates/pattern/*; do gvgen add kernel "my_${path##*/}" --pattern="${path##*/}"; done
    for path in "$ROOT"/templates/sample/*; do gvgen add sample "${path##*/}"; done
}

@test "every generated source includes the headers of the names that it uses" {
    for lang in c c++; do
        gvgen new bare-$lang --name=p --lang=$lang --with=mpi --bare --vcs=none
        gvgen new $lang --name=p --lang=$lang --with=mpi,bench --vcs=none
        (cd $lang && add_everything)
    done >/dev/null
    mapfile -t files < <(find -- * -name .gvgen -prune -o -type f -regex '.*\.\([ch]\|[ch]pp\|cuh?\)' -print)
    ((${#files[@]} > 80))
    check_all() { for file in "${files[@]}"; do missing_headers "$file"; done; }
    run -0 check_all
    [ -z "$output" ]
}

# Usage: clangd_reads FILE OPTION..., where the options must leave WANTED defined.
clangd_reads() {
    echo '__attribute__((global)) void kernel(int size = WANTED);' >"$1"
    echo "[{\"directory\": \"$PWD\", \"file\": \"$1\", \"command\": \"nvcc -nocudainc ${*:2} -c $1 -o x.o\"}]" \
        >compile_commands.json
    run clangd-22 "--check=$1" --check-locations=0
    says "Loaded compilation database"
    says "All checks completed, 0 errors"
}

@test "clangd reads nvcc's options in each spelling, and loses none of their neighbours" {
    need_in_ci clangd-22
    project p --bare
    words=()
    while read -r long short value; do
        for option in "--$long" "-$short"; do
            # Each is followed by an option that the file needs.
            if [[ $value ]]; then forms=("$option=$value" "$option $value"); else forms=("$option"); fi
            for form in "${forms[@]}"; do words+=("$form -DA${#words[@]}=1"); done
        done
    done <"$ROOT/tests/fixtures/nvcc-options.txt"
    clangd_reads a.cu "${words[@]}" "-DWANTED=$(seq -s+ -f A%g 0 $((${#words[@]} - 1)))"
    clangd_reads a.cu -Werror -Wno-deprecated-gpu-targets -O0 -g -G -DWANTED=1 -UNDEBUG -L/opt/lib
    clangd_reads a.cu -DWANTED=1 -Xptxas -warn-spills -Xcudafe --diag_suppress=177 -G -x cu
    clangd_reads as_cuda.cpp -Werror -G -DWANTED=1 -x cu
}
