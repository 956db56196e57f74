#!/bin/sh
# Makes ./configure from configure.ac and Makefile.am. A release tarball already has it.
cd "$(dirname "$0")" || exit
for tool in autoreconf automake; do
    if ! command -v "$tool" >/dev/null; then
        echo "autogen.sh: $tool not found. Install autoconf and automake." >&2
        exit 1
    fi
done
exec autoreconf --install
