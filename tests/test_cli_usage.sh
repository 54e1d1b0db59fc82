#!/usr/bin/env bash
# The command line: help, and what it refuses.
source tests/support/testing.sh

commands() {
    warodds --help | sed -nE '/^Commands:/,/^$/s/^  ([a-z]+) .*/\1/p'
}

test_help_lists_every_command() {
    [[ $(commands | xargs) == \
        "run check replay sweep balance sensitivity compare verify advise events sheet play new schema" ]]
    exits 0 warodds help
    cmp stdout <(warodds -h)
    cmp <(warodds help run) <(warodds run --help)
}

test_a_piped_scenario_reads_only_the_working_folder() {
    mkdir -p work/inner work-2
    printf 'unit,count,cr\nOgres,20,3\n' | tee outside.csv work-2/r.csv >work/inner/r.csv
    cd work
    ln -s ../outside.csv link.csv
    naming() { echo "{rules: tokens, armies: {A: {roster: '$1'}, B: {score: 50}}}"; }
    exits 0 warodds check - < <(naming inner/r.csv)
    exits 0 warodds check <(naming "$PWD/inner/../inner/r.csv")
    for name in ../outside.csv ../work-2/r.csv ../missing.csv "$PWD/../outside.csv" link.csv; do
        refuses "outside the working folder" check - < <(naming "$name")
        refuses "outside the working folder" check <(naming "$name")
    done
    naming ../outside.csv >battle.yaml
    exits 0 warodds check battle.yaml
}

test_no_arguments_is_a_mistake() {
    refuses "Usage: warodds COMMAND"
}

test_help_fits_a_terminal_and_its_example_works() {
    for command in $(commands); do
        use_case line
        echo "events: {Allies come: {Alliance.scale: times 1.2}}" >>battle.yaml
        cp battle.yaml harder.yaml
        warodds "$command" --help >help.txt
        has help.txt "Usage: warodds $command"
        [[ $(sed '$d' help.txt | wc -L) -le 80 ]] || fail "the help of $command is too wide"
        exits 0 bash -c "$(sed '1,/^Example:/d' help.txt)"
    done
}

test_the_manuals_have_every_command_and_option() {
    bash "$root/packaging/manual.sh" warodds "$root/packaging/warodds.1.in" | sed 's/\\-/-/g' >man.txt
    for command in $(commands); do
        has man.txt ".B $command"
        has "$root/docs/commands.md" "| \`$command"
        for option in $(warodds "$command" --help | grep -oE -- '--[a-z]+'); do
            grep -qE -- "^\.B (-., )?$option( |$)" man.txt || fail "man lacks $option"
            grep -qE -- "^\| (\`-.\`, )?\`${option}[ \`]" "$root/docs/commands.md" ||
                fail "docs/commands.md lacks $option"
        done
    done
}

test_the_commands_in_the_manual_work() {
    use_case line
    code_blocks sh commands.md >commands.sh
    has commands.sh "warodds balance"
    exits 0 bash -e commands.sh
}

test_version_names_a_kernel_that_runs() {
    use_case line
    [[ $(warodds --version) =~ ^warodds\ [0-9.]+\ \((portable|avx2|avx512)\ kernel\)$ ]]
    exits 0 warodds run battle.yaml -n 10 --kernel "${BASH_REMATCH[1]}"
}

test_a_mistyped_command_gets_the_nearest() {
    refuses "did you mean 'run'?" rnu battle.yaml
    refuses "did you mean 'check'?" chek battle.yaml
    refuses "did you mean 'replay'?" replays battle.yaml
    refuses "did you mean 'replay'?" rep battle.yaml
    refuses "unknown command 'conquer'; 'warodds --help'" conquer
    refuses "did you mean 'warodds run battle.yaml'?" battle.yaml
    refuses "a command is missing" --json
}

test_a_mistyped_option_gets_the_nearest() {
    refuses "unknown option '--sede'; did you mean '--seed'?" run battle.yaml --sede=4
    refuses "unknown option '-seed'; did you mean '--seed'?" run battle.yaml -seed 4
    refuses "did you mean '--precision'?" run battle.yaml --percission 1%
    refuses "did you mean '--battles'?" run battle.yaml --batles 5
    refuses "did you mean '--battle'?" replay battle.yaml --batle 5
    refuses "unknown option '-z'; 'warodds run --help'" run battle.yaml -z
}

test_options_of_other_commands_are_refused() {
    refuses "'run' does not take --battle; did you mean '--battles'?" run battle.yaml --battle 5
    refuses "'run' does not take --vary" run battle.yaml --vary a=1:2
    refuses "'check' does not take --seed" check battle.yaml --seed 2
    refuses "'replay' does not take --exact" replay battle.yaml --exact
    refuses "'new' does not take --out" new tokens -o results
}

test_options_that_conflict_are_refused() {
    refuses "--exact and --precision do not go together" run battle.yaml --exact --precision 1%
    refuses "--csv and --json do not go together" run battle.yaml --json --csv run
    refuses "only one --csv" run battle.yaml --csv run --csv units
    refuses "only one --vary" balance battle.yaml --vary a=1:2 --vary b=1:2 --target A=50%
}

test_what_is_missing_is_named() {
    refuses "'run' needs a scenario file" run
    refuses "'new' needs a rule set" new
    refuses "'sweep' needs --vary" sweep battle.yaml
    refuses "'balance' needs --target" balance battle.yaml --vary a=1:2
    refuses "--battles needs a value" run battle.yaml -n
    refuses "--out needs a value" run battle.yaml --out --json
    refuses "--out needs a value" run battle.yaml --out ""
}

test_what_is_too_much_is_named() {
    refuses "--exact takes no value" run battle.yaml --exact=yes
    refuses "'battle.yaml' is one word too many; put quotes" run my battle.yaml
    refuses "a change goes after --set" run battle.yaml Horde.terrain=major
}

test_bad_values_are_refused() {
    use_case line
    refuses "many" run battle.yaml -n many
    refuses "battles" run battle.yaml -n 0
    refuses "or the word 'random'" run battle.yaml --seed 18446744073709551616
    refuses "a battle's number goes after --battle" replay battle.yaml 7
    refuses "put '>' before the name of its file" new tokens battle.yaml
    refuses "threads" run battle.yaml --threads -1
    refuses "precision" run battle.yaml --precision 0
    refuses "did you mean 'portable'?" run battle.yaml --kernel portible
    refuses "'-1' is not a battle's number" replay battle.yaml --battle -1
    refuses "did you mean 'tokens'?" new token
}

test_echoed_arguments_carry_no_control_codes() {
    use_case line
    # Escape, the one-byte and the UTF-8 form of CSI, and a right-to-left override.
    local word=$'é\e[2J\x9b\xc2\x9b\xe2\x80\xae' arguments
    for arguments in @ @.yaml "run @" "run battle.yaml @" "run battle.yaml --@" "new @" \
        "run battle.yaml -n @" "run battle.yaml --csv @" "replay battle.yaml --battle @"; do
        read -ra arguments <<<"$arguments"
        LC_ALL=C refuses "é?[2J" "${arguments[@]//@/$word}"
        ! LC_ALL=C grep -q $'[\e\x9b\xae]' stderr || fail "a control code got through"
    done
}

# completes "LINE" WORDS: pressing Tab at the end of the line offers just these.
completes() {
    read -ra COMP_WORDS <<<"${1}_"
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    _warodds warodds "${COMP_WORDS[-1]%_}" "${COMP_WORDS[-2]}"
    [[ ${COMPREPLY[*]} == "$2" ]] || fail "'$1' offers '${COMPREPLY[*]}', not '$2'"
}

test_completion() {
    set +eE # as in an interactive shell
    source "$root/packaging/completion.bash"
    touch battle.yaml battle.txt
    completes "warodds r" "run replay"
    completes "warodds new " "tokens war-machine"
    completes "warodds run b" "battle.yaml"
    completes "warodds run --exact b" "battle.yaml"
    completes "warodds run battle.yaml --b" "--battles"
    completes "warodds replay battle.yaml --b" "--battle"
    completes "warodds run battle.yaml --csv w" "win_rates war_battles war_flow war_roads"
    completes "warodds run battle.yaml --kernel av" "avx2 avx512"
    completes "warodds run battle.yaml -n " ""
    completes "warodds run battle.yaml --set " ""
}

run_tests
