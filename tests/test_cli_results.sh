#!/usr/bin/env bash
# The command line: what goes where, and what happens when it cannot.
source tests/support/testing.sh

# A run that no test could wait for.
FOREVER=(-n 1e15)

test_results_and_messages_are_kept_apart() {
    use_case line
    exits 0 warodds run battle.yaml -n 2,500,000
    has stdout Alliance
    has stderr "Fought 2.5 million battles in"
    lacks stdout "a second"
    lacks stdout $'\e'
    use_case three-battles
    exits 0 warodds run battle.yaml -n 2000
    has stderr "Fought 2 thousand wars in"
}

test_a_file_in_the_way_is_renamed_and_the_user_told() {
    use_case line
    mkdir results
    echo "Knights,40" >results/units.csv
    exits 0 warodds run battle.yaml -n 1000 --out results
    has results/units.csv Alliance
    has "$(sed -n 's/^Kept your .*units.csv as //p' stderr)" Knights,40
}

test_csv_prints_the_file_that_out_writes() {
    use_case party
    exits 0 warodds run battle.yaml -n 1000 --out new/folder
    has stderr "new/folder"
    has new/folder/report.html Defenders
    for table in win_rates endings rounds token_curves casualties units characters run; do
        exits 0 warodds run battle.yaml -n 1000 --csv $table
        cmp stdout new/folder/$table.csv
    done
}

test_json_is_alone_on_standard_output() {
    use_case line
    exits 0 warodds run battle.yaml -n 1000 --json
    [[ $(tr -d '\n' <stdout) == '{'*'"win_rates"'*'}' ]]
}

test_options_reach_the_run() {
    use_case line
    exits 0 warodds --seed=18446744073709551615 run -n 5 -n2k --csv run battle.yaml \
        --set Horde.terrain=major --set Alliance.general.tactics=1
    tr -d '"' <stdout >run.csv
    has run.csv "seed,18446744073709551615"
    has run.csv "battles,2000"
    has run.csv "Horde.terrain"
    has run.csv "Alliance.general.tactics"
    exits 0 warodds run battle.yaml --exact --csv win_rates
    tr -d '"' <stdout >exact.csv
    has exact.csv "win,Horde,,0."
    cmp stdout <(warodds run battle.yaml --exact --csv win_rates -n 5)
}

test_the_file_may_be_standard_input_or_start_with_a_dash() {
    use_case line
    warodds run battle.yaml -n 1000 --csv win_rates >expected 2>stderr
    exits 0 warodds run - -n 1000 --csv win_rates <battle.yaml
    cmp stdout expected
    mv battle.yaml ./-battle.yaml
    exits 0 warodds run -n 1000 --csv win_rates -- -battle.yaml
    cmp stdout expected
}

test_new_scenarios_run_as_they_are() {
    for rules in tokens war-machine; do
        warodds new $rules >battle.yaml
        exits 0 warodds run battle.yaml -n 1000
    done
}

test_a_random_seed_is_printed_and_repeats_the_battle() {
    use_case party
    local seeds=()
    for _ in 1 2 3; do
        exits 0 warodds replay battle.yaml --seed random
        seeds+=("$(sed -n 's/.*--seed //p' stderr)")
        cmp stdout <(warodds replay battle.yaml --seed "${seeds[-1]}" --battle 0)
    done
    [[ $(printf "%s\n" "${seeds[@]}" | sort -u | wc -l) -gt 1 ]]
}

test_replay_tells_the_battle_asked_for() {
    use_case party
    exits 0 warodds replay battle.yaml --battle 1,234
    cmp stdout <(warodds replay battle.yaml --battle 1234)
    ! cmp -s stdout <(warodds replay battle.yaml --battle 1) || fail "--battle changes nothing"
}

test_a_sweep_takes_every_vary() {
    use_case line
    exits 0 warodds sweep battle.yaml -n 100 --csv sweep \
        --vary Horde.general.tactics=1:3 --vary Horde.terrain=minor,major
    [[ $(wc -l <stdout) -eq $((1 + 3 * 2 * 4)) ]]
}

test_a_mistake_has_its_place_and_leaves_no_files() {
    use_case line
    sed -i 's/terrain:/terain:/' battle.yaml
    refuses "did you mean 'terrain'?" run battle.yaml --out results
    [[ $(<stderr) == "battle.yaml:14:5: "* ]]
    refuses "nowhere.yaml" run nowhere.yaml --out results
    is_absent results
}

test_a_wrong_table_is_refused_before_the_run() {
    use_case line
    refuses "win_rates" run battle.yaml "${FOREVER[@]}" --csv win_rate --out results
    refuses "ratings" run battle.yaml --precision 0.00001% --csv ratings --out results
    refuses "swep" sweep battle.yaml "${FOREVER[@]}" --vary Horde.general.tactics=1:3 --csv swep
    refuses "win_rates" run battle.yaml --exact --csv win_rate --out results
    is_absent results
}

test_a_folder_that_cannot_be_is_refused_before_the_run() {
    use_case line
    for folder in battle.yaml battle.yaml/results/today; do
        exits 1 warodds run battle.yaml "${FOREVER[@]}" --out $folder
        has stderr "cannot write in '$folder'"
    done
}

test_an_input_is_never_overwritten() {
    cp "$root/tests/cases/line.yaml" run.csv
    exits 2 warodds run run.csv -n 100 --out .
    cmp run.csv "$root/tests/cases/line.yaml"
    is_absent win_rates.csv
}

test_a_failed_write_to_standard_output_is_an_error() {
    use_case line
    for arguments in --help --version "new tokens" "check battle.yaml" "run battle.yaml -n 100" \
        "run battle.yaml -n 100 --json"; do
        exits 1 bash -c "warodds $arguments >/dev/full"
        has stderr "cannot write to standard output: No space left on device"
    done
    exits 1 bash -c "warodds run battle.yaml -n 100 >&-"
}

test_a_full_disk_keeps_the_earlier_files_and_still_prints_the_odds() {
    use_case party
    exits 0 warodds run battle.yaml -n 100 --out results
    cp -r results earlier
    exits 1 bash -c "ulimit -f 1; warodds run battle.yaml -n 1000 --out results --csv win_rates"
    has stderr "File too large"
    has stdout Defenders
    diff -r earlier results
}

test_help_names_every_table_of_a_run() {
    warodds run --help | sed -n '/^Tables:/,/^$/p' | tr ' ' '\n' >listed
    for scenario in "$root"/scenarios/*.yaml; do
        exits 0 warodds run "$scenario" -n 10 --out results
        for table in results/*.csv; do
            grep -qx "$(basename "$table" .csv)" listed || fail "the help lacks $table"
        done
    done
}

run_tests
