#!/bin/sh
# Makes ./configure from configure.ac and Makefile.am. A release tarball already has it.
cd "$(dirname "$0")" || exit
for tool in autoreconf automake; do
    if ! command -v "$tool" >/dev/null; then
        echo "autogen.sh: $tool not found. Install autoconf and automake." >&2
        exit 1
    fi
done
guard() {
    [ -f scripts/guard-build ] || return 0
    sh scripts/guard-build "$@"
    [ $? != 1 ] || exit 1
}
guard list sources.am
guard outputs configure Makefile.in aclocal.m4
exec autoreconf --install
