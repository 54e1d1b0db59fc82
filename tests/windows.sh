#!/usr/bin/env bash
# The Windows zip, unpacked outside the checkout and run under wine, against the program here.
#
# Usage: tests/windows.sh BUILD/warodds ZIP
source tests/support/testing.sh

home="$scratch/Мои игры 遊戲"
unzip -q "$2" -d "$home" || exit
exe=$(find "$home" -name warodds.exe)
examples=$(dirname "$exe")/scenarios

export LC_ALL=C.UTF-8 WINEPREFIX=${WINEPREFIX:-$scratch/wine} WINEDEBUG=-all DISPLAY=
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winebrowser.exe='
mkdir -p "$WINEPREFIX"
trap 'wineserver --kill; rm -rf "$scratch"' EXIT
wineserver --persistent
wine wineboot >/dev/null 2>&1

# same ARGUMENT...: in a copy each of the files here, both programs end, print and write the same.
# Standard input is the file `typed`.
same() {
    local system folder=$scratch/copies
    touch typed
    rm -rf "$folder"
    mkdir "$folder"
    for system in linux windows; do
        local command=(warodds) status=0
        [[ $system == linux ]] || command=(wine "$exe")
        cp -r . "$folder/$system"
        (cd "$folder/$system" && "${command[@]}" "$@" <typed >stdout 2>stderr) || status=$?
        ((status == ${STATUS:-0})) || fail "exit status $status on $system: $* $(cat "$folder/$system/stderr")"
        sed -i '/^Fought .* a second/d' "$folder/$system/stderr"
    done
    diff -r "$folder/linux" "$folder/windows" | head -n 20 || fail "these differ: $*"
    cp -r "$folder/windows/." .
}

# on_console KEYS ARGUMENT...: runs it on a terminal, and leaves what that showed in stdout, without
# the codes by which wine moves the cursor.
on_console() {
    local keys=$1
    shift
    (sleep 2 && printf '%b' "$keys") | timeout 60 script -qec "$(printf '%q ' wine "$@")" /dev/null |
        sed -E 's/\x1b\[(\?25.|K)//g; s/\x1b\[1C/ /g' >stdout
}

test_every_example_has_the_same_report() {
    cp -r "$examples/." .
    for scenario in *.yaml; do
        same run "$scenario" -n 20000 --out out
    done
}

test_every_kernel_gives_the_same_on_several_threads() {
    local kernel
    cp -r "$examples/." "$root"/bench/cases/*.yaml .
    for kernel in reference portable avx2 avx512; do
        if warodds run keep-at-dawn.yaml -n 1 --kernel $kernel &>/dev/null; then
            for scenario in champions succession long-winter coalitions; do
                same run $scenario.yaml -n 5000 --kernel $kernel --threads 3 --json
            done
        fi
    done
}

test_every_command_gives_the_same() {
    cp -r "$examples/." .
    local keep=(keep-at-dawn.yaml -n 2000 --out out) grunts=Horde.units.Grunts.count
    same check red-marsh.yaml --json
    same replay long-winter.yaml --battle 17 --next next
    same run stone-bridge.yaml --exact --markdown
    same sweep "${keep[@]}" --vary $grunts=400:800:200 --vary Wardens.terrain=none,major
    same balance "${keep[@]}" --vary $grunts=1:2000 --target Horde=50%
    same balance red-marsh.yaml -n 2000 --vary Barony.scale=0.5:2:0.1 --target Barony=60% --apply a/b.yaml
    same sensitivity "${keep[@]}"
    same advise "${keep[@]}" --for Wardens
    same advise stone-bridge.yaml --for "$(warodds check stone-bridge.yaml --json | sed -n 's/^  "armies": \["\([^"]*\).*/\1/p')"
    same events "$(grep -l '^events:' -- *.yaml adventure/*.yaml | head -n 1)" -n 500 --out out
    same compare adventure/1-ford.yaml -n 2000
    STATUS=3 same verify "${keep[@]}" --set 'expect={Horde.wins: over 90%}'
    same sheet red-marsh.yaml
    same new war-machine
    same schema
    same --help
}

test_mistakes_are_the_same() {
    cp "$examples/keep-at-dawn.yaml" units.csv
    mkdir folder
    STATUS=2 same run missing.yaml
    STATUS=2 same run folder
    STATUS=2 same run units.csv --set Horde.terain=major
    STATUS=2 same run units.csv -n 100 --out .
    STATUS=1 same run units.csv -n 100 --out units.csv
}

test_names_in_any_script_and_crlf() {
    mkdir 'οι στρατοί'
    printf 'unit,count,cr\r\n足軽,500,1\r\n' | iconv -t shift_jis >'οι στρατοί/軍勢 🐉.csv'
    printf '%s\r\n' 'rules: tokens' 'encoding: shift_jis' 'armies:' '  Орда: {score: 400}' \
        '  織田: {roster: 軍勢 🐉.csv}' >'οι στρατοί/битва.yaml'
    same replay 'οι στρατοί/битва.yaml' --set Орда.terrain=major --out 'نتائج' --next 次
    has stdout 足軽
    exits 0 wine "$exe" check 'οι στρατοί\битва.yaml' --out 'a\b'
    has a/b/report.html 織田
    exits 0 wine "$exe" verify -n 100 --set 'expect={draw: under 99%}' "Z:${PWD//\//\\}\\οι στρατοί\\*.yaml"
    iconv -t utf-16 "$examples/keep-at-dawn.yaml" >typed
    same run - -n 100
}

test_a_workbook_is_read_and_written_back() {
    local cell='<c t="inlineStr"><is><t>%s</t></is></c>'
    mkdir -p xl/_rels
    echo '<workbook xmlns:r="r"><sheets><sheet name="Levy" r:id="a"/></sheets></workbook>' >xl/workbook.xml
    echo '<Relationships><Relationship Id="a" Type="/worksheet" Target="a.xml"/></Relationships>' \
        >xl/_rels/workbook.xml.rels
    # shellcheck disable=SC2059 # the format is made of cells
    printf "<worksheet><sheetData><row>$cell$cell$cell</row><row>$cell$cell$cell</row></sheetData></worksheet>" \
        Unit Count CR Копейщики 500 1 >xl/a.xml
    zip -qrm levy.xlsx xl
    echo '{rules: tokens, armies: {A: {roster: levy.xlsx}, B: {score: 500}}}' >battle.yaml
    same replay battle.yaml --next next
    has stdout Копейщики
    same check next/battle.yaml
}

test_a_piped_scenario_reads_only_its_own_folder() {
    cp "$examples"/red-marsh* .
    cp red-marsh.yaml typed
    same run - -n 100
    mkdir inner
    cd inner
    exits 2 wine "$exe" check - <<<'{rules: tokens, armies: {A: {score: 9}, B: {roster: ..\red-marsh-levy.csv}}}'
    has stderr "outside the working folder"
}

test_a_game_is_saved_resumed_and_finished() {
    cp "$examples"/red-marsh* .
    printf '14\r\n\r\nundo\r\n9\r\n' >typed
    same play red-marsh.yaml -n 1000 --seed 3
    printf 'finish\r\n' >typed
    same play red-marsh.game.yaml -n 1000 --seed 3 --next 'неделя 2'
    has 'неделя 2/red-marsh-levy.csv' ,
}

test_results_replace_their_own_files_and_keep_the_users() {
    cp "$examples/keep-at-dawn.yaml" .
    same run keep-at-dawn.yaml -n 100 --out out
    echo mine >>out/units.csv
    same run keep-at-dawn.yaml -n 200 --out out
    has out/units.kept.csv mine
}

test_a_console_has_colours_and_takes_typed_names() {
    sed 's/Horde/Орда/' "$examples/keep-at-dawn.yaml" >battle.yaml
    on_console 'Орда.terrain=major\rquit\r' "$exe" play battle.yaml -n 100
    has stdout Орда
    has stdout '[1m'
    has battle.game.yaml major
}

test_a_double_click_says_what_to_do() {
    on_console '\r' "$exe"
    has stdout warodds.html
    has stdout Enter
}

test_the_zip_has_the_page_and_the_licences() {
    has "$examples/../warodds.html" "<title>warodds"
    has "$examples/../LICENCES.txt" "LESSER GENERAL PUBLIC"
    tar -tzf "$examples/../source.tar.gz" >listing
    has listing libcsv/libcsv.c
}

run_tests
