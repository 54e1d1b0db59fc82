#!/usr/bin/env bash
# The command line on a terminal: colour, progress and Ctrl-C.
source tests/support/testing.sh

export SHELL=$BASH TERM=xterm
unset NO_COLOR

# on_terminal "COMMAND": what is piped in is typed, and standard output is the screen.
on_terminal() {
    script --quiet --return --flush --command "exec $1" /dev/null
}

# Types Ctrl-C once the screen shows progress, or after a minute without any.
type_ctrl_c() {
    for _ in {1..600}; do
        grep -qs "Ctrl-C stops" stdout && break
        sleep 0.1
    done
    printf '\3'
}

# interrupt "COMMAND": leaves the screen in the file stdout.
interrupt() {
    type_ctrl_c | exits 130 on_terminal "$1"
    grep -qE '\[[#.]{20}\] [0-9]+%' stdout || fail "no progress was shown"
}

test_colour_is_only_for_a_terminal_that_wants_it() {
    use_case line
    local run="warodds run battle.yaml -n 1000" plain
    for coloured in "$run" "env NO_COLOR= $run"; do
        exits 0 on_terminal "$coloured" </dev/null
        has stdout $'\e['
    done
    for plain in "env NO_COLOR=1 $run" "env TERM=dumb $run" "$run --csv win_rates" "$run | cat"; do
        exits 0 on_terminal "$plain" </dev/null
        has stdout Alliance
        lacks stdout $'\e'
    done
}

test_ctrl_c_reports_the_battles_that_were_finished() {
    use_case line
    interrupt "warodds run battle.yaml -n 1e15 --csv win_rates --out results >odds.csv"
    local finished
    finished=$(sed -nE 's/.*interrupted; .* ([0-9]+) battles.*/\1/p' stdout)
    [[ $finished -gt 0 ]]
    [[ $(($(sed 1d odds.csv | cut -d, -f3 | paste -sd+))) -eq $finished ]]
    cmp odds.csv results/win_rates.csv
}

test_an_interrupted_summary_says_so_itself() {
    use_case line
    interrupt "warodds run battle.yaml -n 1e15 >summary.txt"
    has summary.txt Alliance
    grep -qi interrupted summary.txt
}

test_an_interrupted_balance_has_nothing_to_report() {
    use_case party
    interrupt "warodds balance battle.yaml -n 1e12 --vary Scourge.units.Ghouls.count=1:2000 \
        --target Scourge=50% --out results >summary.txt"
    is_empty summary.txt
    is_absent results
}

test_progress_is_not_written_to_a_file() {
    use_case line
    exits 130 timeout --preserve-status --signal INT 1.5 warodds run battle.yaml -n 1e15
    has stderr interrupted
    lacks stderr $'\r'
}

run_tests
