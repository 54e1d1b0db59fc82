# What the steps share. Each runs from the top of the checkout, and builds under build/ci.
# shellcheck shell=bash
set -euo pipefail

builds=$PWD/build/ci
mkdir -p "$builds"

# Warnings are errors, and nothing else of a build is printed.
cmake_flags=(-DWARODDS_STRICT=ON -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF)

# make_in FOLDER GOAL CMAKE_FLAG...
make_in() {
    make "$2" BUILD="build/ci/$1" CMAKE_FLAGS="${cmake_flags[*]} ${*:3}"
}

# configure FOLDER CMAKE_FLAG...
configure() {
    cmake -S . -B "$builds/$1" "${cmake_flags[@]}" "${@:2}" >/dev/null
}
