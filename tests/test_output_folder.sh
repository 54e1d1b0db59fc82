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

# The shell must give back the very bytes of each argument.
test_a_printed_replay_command_tells_the_same_battle() {
    use_case line
    printf 'variants:\n  "Ann'"'"'s 100%%": {Horde.scale: 2}\n' >>battle.yaml
    local changes=(--variant "Ann's 100%" --set $'Horde.general=name: "É\\\\n 5%"\ntactics:\t9')
    exits 0 warodds run battle.yaml -n 1000 --seed 5 "${changes[@]}" --json
    local battle
    battle=$(sed -n 's/^  "typical": \(.*\),$/\1/p' stdout)
    warodds replay battle.yaml --seed 5 "${changes[@]}" --battle "$battle" >expected
    exits 0 warodds run battle.yaml -n 1000 --seed 5 "${changes[@]}"
    sed -n '/^A typical/,/--battle/p' stdout | sed 's/^A typical battle://' >pasted
    exits 0 sh pasted
    diff expected stdout
}

# A sweep's own columns follow those of its one path.
test_the_manual_has_every_table_with_its_columns() {
    local cases=$root/tests/cases name table columns
    cp "$cases/party.yaml" .
    printf 'variants: {Big: {Scourge.scale: 2}}\nexpect: {Scourge.wins: over 1%%}\n' >>party.yaml
    for name in party war-heroes siege three-allies; do
        exits 0 warodds run "$cases/$name.yaml" -n 100 --out "$name"
    done
    for name in sensitivity compare verify; do
        exits 0 warodds "$name" party.yaml -n 100 --out "$name"
    done
    exits 0 warodds sweep party.yaml -n 100 --vary Scourge.scale=1,2 --out sweep
    exits 0 warodds balance party.yaml -n 100 --vary Scourge.scale=1,2 --target Scourge=60% --out balance
    exits 0 warodds advise party.yaml -n 100 --for Scourge --out plans
    exits 0 warodds advise "$cases/guards-orcs.yaml" --for Guards --out mix
    for table in */*.csv; do
        columns=$(head -n 1 "$table")
        has "$root/docs/tables.md" "\`$(basename "$table" .csv)\` (\`${columns#Scourge.scale,}\`)"
    done
}

run_tests
