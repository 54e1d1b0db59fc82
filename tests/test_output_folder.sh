#!/usr/bin/env bash
# --out with real scenarios: each report replaces the last, and says how to make it again.
source tests/support/testing.sh

# Writes into a folder that every earlier call has used. Then the command on the page must fill a
# new folder with the very same files.
comes_out_the_same() {
    local command
    exits 0 warodds "$@" --out used
    command=$(grep -m 1 '<pre class="command">' used/report.html | sed 's/<[^>]*>//g')
    rm -rf fresh
    exits 0 bash -c "$command --out fresh"
    diff -r used fresh
}

test_a_used_folder_ends_up_like_a_new_one() {
    cp "$root"/tests/cases/{line,garaunt-bugrun,war-heroes}.yaml .
    cp "$root/tests/cases/party.yaml" "Mira's keep.yaml"
    comes_out_the_same run "Mira's keep.yaml" -n 1000 --seed random \
        --set 'Scourge.heroes.Death knight.hp=9'
    comes_out_the_same run garaunt-bugrun.yaml --exact
    comes_out_the_same run war-heroes.yaml -n 1000
    comes_out_the_same run line.yaml --precision 1%
    comes_out_the_same sweep line.yaml -n 1000 --vary Horde.scale=1,2 --vary Horde.terrain=none,major
    comes_out_the_same balance line.yaml --precision 1% --vary Horde.scale=0.5:2:0.1 \
        --target Horde=60%
    comes_out_the_same sensitivity line.yaml -n 1000
    comes_out_the_same run line.yaml -n 1000
}

run_tests
