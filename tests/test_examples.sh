#!/usr/bin/env bash
# The example scenarios, and the commands and output that the README and the manual show.
source tests/support/testing.sh

test_every_example_runs_and_either_army_can_win() {
    local scenario
    for scenario in "$root"/scenarios/*.yaml; do
        exits 0 warodds run "$scenario" -n 2000 --csv win_rates
        (($(grep -c '^win,[^,]*,[1-9]' stdout) == 2)) || fail "$scenario is one-sided"
    done
}

# Runs each "$ warodds ..." of a page's console blocks, and expects the lines under it.
shows_real_output() {
    local line
    code_blocks console "$1" >shown
    has shown '$ warodds'
    while read -r line; do
        echo "$line"
        (cd "$root" && eval "${line#$ }" 2>/dev/null)
    done < <(grep '^\$ ' shown) >found
    diff shown found || fail "$1 is out of date"
}

test_the_readme_shows_real_output() {
    shows_real_output ../README.md
}

test_the_readmes_own_battle_works() {
    code_blocks sh ../README.md | grep '^warodds' | sed -E 's/(run|balance|advise|sensitivity|play) battle.yaml/& -n 2000/' >commands
    exits 0 bash -e commands <<<finish
    has results/report.html Wardens
}

test_the_scenario_page_has_a_scenario_that_runs() {
    code_blocks yaml scenarios.md >battle.yaml
    exits 0 warodds check battle.yaml
}

test_the_battle_on_paper_works() {
    warodds new tokens >battle.yaml
    code_blocks sh play.md | tail -n 2 >commands
    exits 0 bash -e commands <<<finish
    has stdout "Victory for Wardens"
    exits 0 warodds check week-2/battle.yaml
}

run_tests
