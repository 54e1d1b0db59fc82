#!/usr/bin/env bash
# Usage: packaging/licences.sh PACKAGE...
#
# Prints the licences of warodds, of the libraries that cmake/FromSource.cmake compiles into it, and
# of these installed packages, whose run-time code goes in too.
set -euo pipefail
cd "$(dirname "$0")/../build/sources"

# notice NAME FILE...
notice() {
    printf '==== %s ====\n\n' "$1"
    cat "${@:2}"
    echo
}

first_comment() {
    sed '/\*\//q' "$1"
}

notice warodds ../../LICENSE
notice cJSON cjson/LICENSE
notice expat expat/expat/COPYING
notice libcsv <(first_comment libcsv/libcsv.c) libcsv/COPYING.LESSER
notice libyaml libyaml/License
notice utf8proc utf8proc/LICENSE.md
notice uthash <(first_comment /usr/include/uthash.h)
notice "zlib and minizip" <(first_comment zlib/zlib.h)
for package in "$@"; do
    notice "$package" "/usr/share/doc/$package/copyright"
done
