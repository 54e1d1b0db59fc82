# What the steps share. Each runs from the top of the checkout.
# shellcheck shell=bash
set -euo pipefail

builds=$PWD/build/ci
mkdir -p "$builds"

# Warnings are errors, and nothing else of a build is printed. The Makefile reads this.
cmake_flags=(-DWARODDS_STRICT=ON -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF)
export CMAKE_FLAGS=${cmake_flags[*]}

# Another step has work for a core that one of OpenMP's threads would spin on.
export OMP_WAIT_POLICY=passive

scripts/need.sh make

# make_in FOLDER GOAL CMAKE_FLAG...
make_in() {
    make "$2" BUILD="build/ci/$1" CMAKE_FLAGS="$CMAKE_FLAGS ${*:3}"
}

# configure FOLDER CMAKE_FLAG...
configure() {
    cmake -S . -B "$builds/$1" "${cmake_flags[@]}" "${@:2}" >/dev/null
}
