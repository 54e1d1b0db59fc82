#!/usr/bin/env bash
# The command line: variants, expectations, and taking an answer away.
source tests/support/testing.sh

BALANCE=(--vary Orcs.plan=-5:5 --target Orcs=70% --exact)

# A scenario in the folder maps, whose roster and general are files of their own.
make_scenario() {
    mkdir -p maps/lists
    printf 'name,count,cr\nFootmen,500,1\n' >maps/lists/guards.csv
    echo "{name: Aldric, tactics: 4}" >maps/aldric.yaml
    cat >maps/ford.yaml <<'END'
# The ford, by night.
rules: tokens
armies:
  Guards: {roster: lists/guards.csv, general: aldric.yaml}
  Orcs:
    score: 500 # a war band
variants:
  Hills: {Guards.terrain: major}
expect:
  Guards.wins: over 50%
END
}

test_verify_exits_with_3_if_an_expectation_is_missed() {
    make_scenario
    exits 0 warodds verify maps/ford.yaml
    exits 3 warodds verify maps/ford.yaml --set Orcs.plan=6 --csv verify
    has stdout ",fail,"
    use_case line
    refuses "expect" verify maps/ford.yaml battle.yaml
}

test_a_variant_comes_before_each_set() {
    make_scenario
    exits 0 warodds run maps/ford.yaml --exact --csv win_rates --set Guards.terrain=minor --variant hills
    cmp stdout <(warodds run maps/ford.yaml --exact --csv win_rates --set Guards.terrain=minor)
    exits 0 warodds run maps/ford.yaml --exact --csv run --variant hills
    has stdout "variant,Hills"
    refuses "--variant Hils" run maps/ford.yaml --variant Hils
}

test_an_applied_answer_runs_from_any_folder() {
    make_scenario
    mkdir elsewhere
    ln -s elsewhere link
    local file plan
    plan=$(warodds balance maps/ford.yaml "${BALANCE[@]}" --csv balance | sed 1d | cut -d, -f2)
    warodds run maps/ford.yaml --exact --set "Orcs.plan=$plan" --csv win_rates >expected
    for file in maps/even.yaml even.yaml new/deep/even.yaml link/even.yaml "$PWD/maps/lists/even.yaml"; do
        exits 0 warodds balance maps/ford.yaml "${BALANCE[@]}" --apply "$file"
        has "$file" "score: 500 # a war band"
        exits 0 warodds run "$file" --exact --csv win_rates
        cmp stdout expected
    done
}

test_apply_loses_no_file() {
    make_scenario
    cp -r maps earlier
    refuses "never overwrites the scenario" balance maps/ford.yaml "${BALANCE[@]}" --apply ./maps/ford.yaml
    refuses "the name of a file" balance maps/ford.yaml "${BALANCE[@]}" --apply maps
    exits 2 warodds balance maps/ford.yaml "${BALANCE[@]}" --apply maps/aldric.yaml
    diff -r earlier maps
    echo "my notes" >notes.yaml
    exits 0 warodds balance maps/ford.yaml "${BALANCE[@]}" --apply notes.yaml
    has "$(sed -n 's/^Kept your .* as //p' stderr)" "my notes"
}

test_nothing_is_applied_that_breaks_a_condition() {
    make_scenario
    exits 3 warodds balance maps/ford.yaml "${BALANCE[@]}" --keep "Orcs.loss under 0.1%" --apply even.yaml
    has stdout "No value keeps"
    is_absent even.yaml
    exits 0 warodds balance maps/ford.yaml "${BALANCE[@]}" --keep "Orcs.loss under 0.1%" --csv balance
    has stderr "only the nearest answer"
}

test_advice_can_be_applied() {
    use_case guards-orcs
    exits 0 warodds advise battle.yaml --for guards --apply advised.yaml
    exits 0 warodds compare battle.yaml advised.yaml --exact --csv compare
    has stdout "advised.yaml,Guards.wins"
}

test_mistakes_and_remedies_name_the_option() {
    use_case party
    refuses "--measure Mira.fals: there is no measure 'Mira.fals'; did you mean 'Mira.falls'?" \
        sensitivity battle.yaml --measure Mira.fals
    refuses "--keep draw: a value or a band is missing" advise battle.yaml --for Defenders --keep draw
    refuses "goes in quotes" advise battle.yaml --for Defenders --keep draw under 5%
    refuses "--set Scourge.scale=x" run battle.yaml --set Scourge.scale=x
    refuses "use --precision 0.05% instead of --exact" run battle.yaml --exact
}

test_warnings_go_to_standard_error_when_there_is_no_summary() {
    use_case party
    local useless=(-n 10 --set Defenders.heroes.Tess.withdraw_at=20)
    exits 0 warodds run battle.yaml "${useless[@]}" --csv win_rates
    has stderr "warning: battle.yaml:"
    exits 0 warodds run battle.yaml "${useless[@]}" --markdown
    has stdout "| "
    has stdout "battle.yaml:"
    lacks stderr warning
}

run_tests
