#!/usr/bin/env bash
# The formatter and the linters, on every file of their language.
source .ci/common.sh

scripts/need.sh git clang-format clang-tidy libomp-dev shellcheck groff-base
make needs
configure lint -DWARODDS_PORTABLE_ONLY=ON

files() {
    git ls-files -z --cached --others --exclude-standard -- "$@"
}

check_format() {
    files '*.c' '*.h' '*.cpp' | xargs -0 clang-format --dry-run --Werror
}

check_scripts() {
    files '*.sh' '*.bash' .ci/run | xargs -0 shellcheck --external-sources
}

check_man_page() {
    local warnings
    warnings=$(groff -man -ww -z packaging/warodds.1.in 2>&1) && ! grep . <<<"$warnings"
}

# A file that CMake does not build, such as a fuzzer, gets the flags of its nearest neighbour.
# src/web is for WebAssembly alone, so the `web` step checks it, with the flags for that.
# src/windows needs mingw's headers, and has only its compiler's warnings.
# The analyser follows each function for ANALYSER_STEPS. Its own default, 225000, takes many times
# as long.
check_code() {
    local depth=(-Xclang -analyzer-config -Xclang "max-nodes=${ANALYSER_STEPS:-15000}")
    files '*.c' '*.cpp' ':!src/web' ':!src/windows' |
        xargs -0 -n 1 -P "$(nproc)" clang-tidy --quiet -p "$builds/lint" \
            "${depth[@]/#/--extra-arg=}" 2>&1 |
        sed -E '/^[0-9]* ?warnings? generated\.$/d'
}

# Each kernel is one source for every instruction set, so one file serves to check the lanes of each.
check_lanes() {
    local kernel=(clang-tidy --quiet -p "$builds/lint" --checks='-clang-analyzer-*'
        src/rules/tokens/fast/army_kernel.c)
    "${kernel[@]}" --extra-arg={-mavx2,-DWO_INSTRUCTION_SET=avx2,-DWO_LANES=16} &&
        "${kernel[@]}" --extra-arg={-march=skylake-avx512,-DWO_INSTRUCTION_SET=avx512,-DWO_LANES=32}
}

status=0
check_format || status=1
check_scripts || status=1
check_man_page || status=1
check_code || status=1
check_lanes || status=1
exit $status
