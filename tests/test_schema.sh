#!/usr/bin/env bash
# The JSON Schema, held against the examples by an independent validator.
source tests/support/testing.sh

# validate FILE...: prints each way in which a scenario breaks schema.json, and fails if any does.
validate() {
    /usr/bin/python3 "$root/tests/support/validate.py" schema.json "$@"
}

test_every_example_and_starter_fits_the_schema() {
    warodds schema >schema.json
    warodds new tokens | sed '/^# war:/,$s/^# //' >tokens.yaml
    warodds new war-machine | sed '/^# war:/,$s/^# //' >machine.yaml
    has tokens.yaml '  battles:'
    local -a examples
    mapfile -t examples < <(grep -rl '^rules:' --include='*.yaml' "$root"/{scenarios,src,bench} &&
        grep -l '^rules:' "$root"/tests/cases/*.yaml)
    ((${#examples[@]} > 20)) || fail "only ${#examples[@]} examples were found"
    exits 0 validate tokens.yaml machine.yaml "${examples[@]}"
}

test_mistakes_do_not_fit_it() {
    warodds schema >schema.json
    local army count=0
    for army in '{score: 5, terain: minor}' '{score: 5, terrain: forest}' '{score: 5, plan: [1001]}' \
        '{units: {Orcs: {cr: 1}}}' '{score: 5, heroes: {Hal: {hp: 0}}}' '{score: 5, tactic: trap}' \
        '{score: 5, general: {hp: 9, attacks: {kind: mele}}}' '{score: 5, traits: [brave]}'; do
        echo "{rules: tokens, armies: {A: {score: 5}, B: $army}}" >"wrong$count.yaml"
        count=$((count + 1))
    done
    echo '{rules: war-machine, armies: {A: {troops: 5, br: 5}}}' >wrong-one-army.yaml
    echo '{rules: war-machine, armies: {A: {tactic: {trp: 1}}, B: {}}}' >wrong-tactic.yaml
    echo '{rules: chess}' >wrong-rules.yaml
    exits 1 validate wrong*.yaml
    for army in wrong*.yaml; do
        has stdout "$army"
    done
}

run_tests
