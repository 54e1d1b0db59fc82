#!/usr/bin/env bash
# Usage: tests/fuzz/run.sh SECONDS [TARGET...]
#
# Builds the libFuzzer targets (the .c files here) under AddressSanitizer and UBSan, and runs
# each for that long. What they learn is kept in build-fuzz/, and so is an input that fails: give
# that file to build-fuzz/TARGET to see the failure again. FUZZ_SEED chooses other mutations,
# and FUZZ_OPTIMIZE replaces -O1.
set -euo pipefail
cd "$(dirname "$0")/../.."

seconds=${1:?usage: tests/fuzz/run.sh SECONDS [TARGET...]}
shift
(($# > 0)) || set -- number roster workbook scenario game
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

seed_workbook() {
    printf '%s\0' '<w><row r="1"><c t="s"><v>0</v></c><c r="B1" t="inlineStr"><is><t>Count</t></is></c>
<c t="str"><v>CR</v></c></row><row><c t="s"><v>1</v></c><c><f t="shared" ref="B2:B3" si="0">1</f><v>20</v></c>
<c s="1"><v>3</v></c></row><row hidden="1"><c t="e"><v>#REF!</v></c></row><mergeCell ref="C2:C3"/></w>' \
        '<s><si><t>Unit</t></si><si><r><t>Ogres</t></r><rPh><t>o</t></rPh></si></s>' \
        '<s><numFmt numFmtId="164" formatCode="d/m"/><cellXfs><xf/><xf numFmtId="164"/></cellXfs></s>' \
        '<w><sheet name="A" r:id="s1"/><sheet name="B" r:id="s2"/><calcPr fullCalcOnLoad="1"/></w>' \
        '<w/>' >"$1/parts"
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
    -DCMAKE_C_FLAGS="${FUZZ_OPTIMIZE:--O1} -fsanitize=fuzzer-no-link -Wno-pass-failed" \
    -DWARODDS_SANITIZE=address,undefined \
    -DWARODDS_OPENMP=OFF -DWARODDS_PORTABLE_ONLY=ON -DWARODDS_STRICT=ON >/dev/null
cmake --build "$out" --target warodds-core --parallel "$(nproc)" >/dev/null
dictionary >"$out/words.dict"

for target in "$@"; do
    clang -std=gnu11 -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
        -Iinclude -Isrc -Itests "tests/fuzz/$target.c" "$out/libwarodds-core.a" -lyaml -lcsv -lutf8proc -lcjson -lexpat -lminizip -lz -lm \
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
