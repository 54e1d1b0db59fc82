#!/usr/bin/env bash
# The example adventure, and the page of the manual that follows it.
source tests/support/testing.sh

use_adventure() {
    cp -r "$root"/scenarios/adventure/. .
}

test_the_adventure_meets_its_expectations_until_a_party_changes() {
    use_adventure
    exits 0 warodds verify 1-ford.yaml 2-tower.yaml --csv verify
    (($(grep -c ',pass,no$' stdout) == 12)) || fail "12 clear passes were expected"
    sed -i '/withdraw_at/d' parties/level-5.yaml
    exits 3 warodds verify 1-ford.yaml 2-tower.yaml --csv verify
    grep -q '^1-ford.yaml,as written,Vale.any_dies,.*,fail,no$' stdout || fail "nobody died"
    (($(grep -c 'Level.*,pass,no$' stdout) == 8)) || fail "the other parties were affected"
}

test_an_answer_for_a_variant_is_applied_to_that_variant_alone() {
    use_adventure
    local variant=(--variant 'level 7' -n 2000) odds=(-n 2000 --csv win_rates)
    exits 0 warodds balance 1-ford.yaml "${variant[@]}" --set Vale.terrain=null --csv balance \
        --vary raiders.scale=0.5,1.8 --target Vale=1% --apply new/ford.yaml
    has new/ford.yaml "Level 7: {Vale.heroes: ../parties/level-7.yaml, Raiders.scale: 1.8, Vale.terrain: null}"
    diff <(warodds run new/ford.yaml "${odds[@]}") <(warodds run 1-ford.yaml "${odds[@]}")
    diff <(warodds run new/ford.yaml --variant 'Level 7' "${odds[@]}") \
        <(warodds run 1-ford.yaml --variant 'Level 7' --set Vale.terrain=null --set Raiders.scale=1.8 "${odds[@]}")
}

test_no_file_that_was_compared_is_overwritten() {
    use_adventure
    mkdir results
    cp 2-tower.yaml results/compare.csv
    cp -r parties results
    exits 2 warodds compare 1-ford.yaml results/compare.csv -n 100 --out results
    cmp 2-tower.yaml results/compare.csv
}

test_the_manual_shows_real_output() {
    use_adventure
    local line
    code_blocks console balancing.md >shown
    has shown '$ warodds'
    while read -r line; do
        echo "$line"
        eval "${line#$ }" 2>/dev/null
    done < <(grep '^\$ ' shown) >found
    diff shown found || fail "balancing.md is out of date"
}

test_the_manuals_other_commands_and_lines_work() {
    use_adventure
    code_blocks sh balancing.md | sed 's/$/ -n 1000/' >commands
    exits 0 bash -e commands
    has results/verify.csv 2-tower.yaml
    local line
    while read -r line; do
        has 1-ford.yaml "$line"
    done < <(code_blocks yaml balancing.md)
}

run_tests
