#!/usr/bin/env bash
# Usage: tests/fuzz/run.sh SECONDS [TARGET...]
#
# Builds the libFuzzer targets (number, roster, scenario, game) under AddressSanitizer and UBSan, and runs
# each for that long. What they learn is kept in build-fuzz/, and so is an input that fails: give
# that file to build-fuzz/TARGET to see the failure again. FUZZ_SEED chooses other mutations.
set -euo pipefail
cd "$(dirname "$0")/../.."

seconds=${1:?usage: tests/fuzz/run.sh SECONDS [TARGET...]}
shift
(($# > 0)) || set -- number roster scenario game
out=build-fuzz

seed_number() {
    local text count=0
    for text in '+3' '30,000' '1.000,5' '2.5e-1' '1 1/2' '2½' '0.333' '5 (1,800 XP)' '2-Jan' '60%'; do
        printf '%s' "$text" >"$1/$count"
        count=$((count + 1))
    done
}

seed_roster() {
    cp tests/cases/rosters/*.csv "$1"
    printf 'Name,Qty,Level,Tags\nOgres,1,3,"officer, elite"\nOgres,2,3\n,3\n' >"$1/levels"
    iconv -f utf-8 -t utf-16 tests/cases/rosters/pasted.csv >"$1/wide"
}

seed_scenario() {
    cp tests/cases/*.yaml scenarios/adventure/*.yaml "$1"
    printf '%s\0' 'armies: {A: {roster: r.csv}, B: {units: {Goblin: 9}}}' rules=tokens \
        bestiary=r.csv 'A.units.Ogre.cr=2' 'B.general={tactics: 3}' 'rulings.morale_dc=null' >"$1/changes"
}

seed_game() {
    local case
    for case in duel party war-heroes war-machine-campaign three-allies wall-falls; do
        cat "tests/cases/$case.yaml" <(printf '\0%s' '' 14 point undo auto title=x 'attack 2' finish) \
            >"$1/$case"
    done
    cp tests/games/*.yaml "$1"
}

# Keys are compared loosely, by code that the fuzzer cannot see through, so it is told the words.
dictionary() {
    find src -name '*.c' ! -path 'src/output/*' ! -path 'src/cli/*' \
        -exec grep -ohE '"[a-z][a-z0-9_ -]{1,23}"' {} + | sort -u
}

scripts/need.sh clang libclang-rt-dev cmake make libyaml-dev libcsv-dev libutf8proc-dev \
    libcjson-dev uthash-dev libedit-dev libexpat1-dev libminizip-dev zlib1g-dev
cmake -S . -B "$out" -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=None -DBUILD_TESTING=OFF \
    -DCMAKE_C_FLAGS='-O1 -fsanitize=fuzzer-no-link -Wno-pass-failed' -DWARODDS_SANITIZE=address,undefined \
    -DWARODDS_OPENMP=OFF >/dev/null
cmake --build "$out" --target warodds-core --parallel "$(nproc)" >/dev/null
dictionary >"$out/words.dict"

for target in "$@"; do
    clang -std=gnu11 -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
        -Iinclude -Isrc "tests/fuzz/$target.c" "$out/libwarodds-core.a" -lyaml -lcsv -lutf8proc -lcjson -lexpat -lminizip -lz -lm \
        -o "$out/$target"
    corpus=$out/$target-corpus
    mkdir -p "$corpus"
    "seed_$target" "$corpus"
    if ! "$out/$target" "$corpus" -seed="${FUZZ_SEED:-1}" -max_total_time="$seconds" \
        -dict="$out/words.dict" -max_len=4096 -timeout=60 -artifact_prefix="$out/$target-" \
        2>"$out/$target.log"; then
        tail -n 60 "$out/$target.log" >&2
        exit 1
    fi
    echo "$target: $(tail -n 1 "$out/$target.log")"
done
