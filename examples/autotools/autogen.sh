#!/bin/sh
# Makes ./configure from configure.ac and Makefile.am. A release tarball already has it.
cd "$(dirname "$0")" || exit
if ! command -v autoreconf >/dev/null; then
    echo "autogen.sh: autoreconf not found. Install autoconf and automake." >&2
    exit 1
fi
exec autoreconf --install
