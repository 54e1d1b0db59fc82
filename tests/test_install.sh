#!/usr/bin/env bash
# An installation works after it has been moved, as a program and as a library.
#
# Usage: tests/test_install.sh BUILD/warodds        installs that build and tests it
#        tests/test_install.sh PREFIX/bin/warodds   tests what is installed there
source tests/support/testing.sh

folder=$(dirname "$program")
if [[ -f $folder/CMakeCache.txt ]]; then
    # Naming the component leaves the manifest of a real installation alone.
    cmake --install "$folder" --component Unspecified --prefix "$scratch/first" >/dev/null || exit
    prefix=$scratch/moved
    mv "$scratch/first" "$prefix"
    # A library built with sanitizers needs their run-time in the program that calls it.
    CC=$(sed -n 's/^CMAKE_C_COMPILER:[A-Z]*=//p' "$folder/CMakeCache.txt")
    CFLAGS=$(sed -n 's/^WARODDS_SANITIZE:STRING=\(..*\)/-fsanitize=\1/p' "$folder/CMakeCache.txt")
else
    prefix=$(dirname "$folder")
fi
export CC=${CC:-cc} CFLAGS="${CFLAGS:-} -std=c11 -Wall -Wextra -Werror"
PATH=$prefix/bin:$PATH
library=$(find "$prefix" -name libwarodds.so)

# The example prints what the manual says that it does.
check_example() {
    exits 0 "$@"
    has stdout "%"
    diff stdout <(code_blocks text library.md)
}

test_every_example_scenario_runs() {
    for scenario in "$prefix"/share/warodds/scenarios/*.yaml; do
        exits 0 warodds run "$scenario" -n 1000 --out results
        has results/win_rates.csv stalemate
    done
}

test_the_manuals_and_completion_are_there() {
    has "$prefix/share/man/man1/warodds.1" "$(warodds --version | cut -d' ' -f1,2)"
    has "$prefix/share/doc/warodds/docs/commands.md" "--seed"
    diff "$prefix/share/warodds/scenario.schema.json" <(warodds schema)
    has "$prefix/share/bash-completion/completions/warodds" "complete "
}

test_the_library_exports_what_the_header_declares_and_no_more() {
    sed -nE 's/^WO_API [^(]*(wo_[a-z_]+)\(.*/\1/p' "$prefix"/include/warodds/*.h |
        sort >declared
    has declared wo_run
    diff declared <(nm --dynamic --defined-only "$library" | cut -d' ' -f3 | sort)
}

test_the_library_cannot_print_or_exit() {
    nm --dynamic --undefined-only "$library" >used
    has used snprintf
    ! grep -wE 'stdout|stderr|(__)?v?printf(_chk)?|puts|putchar|perror|_?exit' used ||
        fail "the library uses these"
}

test_the_example_builds_with_pkg_config() {
    code_blocks c library.md >odds.c
    local flags libraries
    libraries=$(dirname "$library")
    flags=$(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs warodds)
    exits 0 bash -c "$CC $CFLAGS odds.c -o odds $flags"
    check_example env LD_LIBRARY_PATH="$libraries" ./odds
}

test_the_example_builds_with_cmake() {
    code_blocks c library.md >odds.c
    code_blocks cmake library.md >CMakeLists.txt
    exits 0 cmake -S . -B build -DCMAKE_PREFIX_PATH="$prefix"
    has build/CMakeCache.txt "warodds_DIR:PATH=$prefix"
    exits 0 cmake --build build
    check_example build/odds
}

run_tests
