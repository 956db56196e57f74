#!/usr/bin/env bats
# The builds' check of a source list, on its own.
# shellcheck disable=SC2016
load helpers

# Each line of stdin is "SYSTEM|LINES|MESSAGE", with \n between the lines. No message means a pass.
judges() {
    local lines message
    for SYSTEM in make cmake autotools; do gvgen new $SYSTEM --name=p --bare --build=$SYSTEM --vcs=none; done
    while IFS='|' read -r SYSTEM lines message; do
        rm -rf p && cp -r "$SYSTEM" p && cd p || return
        printf '%b\n' "$lines" >>"$(echo sources.*)"
        run sh scripts/check-list sources.*
        [[ ${output#sources.*: } == "$message" ]] || fail "$SYSTEM: $lines: $output" || return
        [ "$status" = $((${#message} > 0)) ]
        cd ..
    done
}

@test "what a build tool can honour passes" {
    judges <<'END'
make|PROGRAMS += lab $(MORE)\nlab_SOURCES = a.c \\\r\n  b.cpp # why\r|
make|CFLAGS += -O1\nLDLIBS += -lz\nbuild/obj/a.c.o: CFLAGS += -w|
make|gen.c: gen.py\n\tSEED=1 python3 gen.py -o gen.c\nSOURCES += gen.c start.S|
make|INSTALLED += p\nifdef X\nSOURCES += $(wildcard x/*.c)\nendif|
cmake|add_compile_definitions(\n  LIMIT=4\n  OTHER=a.c)|
cmake|set(CMAKE_C_FLAGS -O1)\nLIST( APPEND SOURCES "a b (1).c"\n  b.cc )\nlist(APPEND INSTALLED p)|
cmake|#[[\nSOURCES += old.c\n]]\nset(MORE a.c)\nforeach(f IN LISTS MORE)\nendforeach()|
autotools|sbin_PROGRAMS = d\nd_SOURCES = d.c\nd_LDADD = -lz\nEXTRA_DIST = piece.cu|
autotools|if HAVE_CUDA\nhost_sources += a.cpp\nelse\nhost_sources += a.c\nendif|
END
}

@test "what it would pass over is named" {
    judges <<'END'
make|PROGRAMS += m.c\nm_SOURCES += a.c|no line lists the program of m_SOURCES by its name.
make|PROGRAMS += tool|tool is no source file, and has no tool_SOURCES.
make|AS_CUDA += a.cpp|no other line lists a.cpp.
make|INSTALLED += test_device|no line lists a program called test_device.
make|INCLUDES += -Ivendor|nothing reads INCLUDES. README.md has the lines that a list can hold.
make|host_sources += a.c|nothing reads host_sources. README.md has the lines that a list can hold.
make|list(APPEND SOURCES a.c)|this line is in the syntax of another build system.
cmake|list(APPEND LDLIBS -lz)|nothing reads LDLIBS. README.md has the lines that a list can hold.
cmake|list(APPEND SOURCES lib/*.c)|this build expands no wildcard. Name each file.
autotools|host_programs += a.c|Automake spells this line another way.
autotools|host_sources += A.CPP|Automake would pass over a .CPP file.
END
}
