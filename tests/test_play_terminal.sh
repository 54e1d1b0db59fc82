#!/usr/bin/env bash
# `play` and --next as a script sees them: what is asked, and which files are left.
source tests/support/testing.sh

# play ANSWERS ARGUMENT...: the answers have a comma for each line break.
play() {
    tr , '\n' <<<"$1" >answers
    exits 0 warodds play "${@:2}" -n 2000 <answers
}

test_a_game_goes_on_from_its_file_and_ends_in_its_survivors() {
    use_case line
    play 21,1 battle.yaml
    has stderr "a d20 cannot show '21'"
    has stderr "warodds play battle.game.yaml"
    play 2,odds,help battle.game.yaml
    has stdout "Round 2"
    has battle.game.yaml "battle 2"
    exits 0 warodds run battle.game.yaml -n 1000
    has stdout "round 2"
    play finish battle.game.yaml --csv survivors
    has stdout "army,unit,before,lost,after"
    lacks stdout "d20"
    refuses "is over" run battle.game.yaml
}

test_a_seed_rolls_the_battle_that_replay_tells() {
    use_case duel
    play finish battle.yaml --seed 5 --csv survivors
    diff stdout <(warodds replay battle.yaml --seed 5 --csv survivors)
}

test_no_game_and_no_other_file_is_overwritten() {
    use_case line
    play 1 battle.yaml
    cp battle.game.yaml first
    play 2 battle.yaml
    has battle-2.game.yaml "battle 2"
    refuses "is there already" play battle.yaml --save battle.game.yaml </dev/null
    refuses "is there already" play battle.yaml --save battle.yaml </dev/null
    cmp first battle.game.yaml
    play finish battle.game.yaml
    cp battle.game.yaml finished
    play 3 battle.yaml
    has battle.game.yaml "battle 3"
    cmp finished "$(sed -n 's/^Kept your .* as //p' stderr)"
}

test_a_kill_at_any_moment_leaves_a_game_that_opens() {
    use_case stalemate
    play '' battle.yaml --save game.yaml
    local delay
    for delay in 0.011 0.023 0.037 0.052 0.08; do
        exits 137 timeout --foreground -s KILL $delay warodds play game.yaml -n 10 < <(yes $'1\nundo')
        play '' game.yaml
    done
}

test_ctrl_c_is_quit() {
    use_case line
    mkfifo keys
    exec 3<>keys
    echo 7 >&3
    exits 0 timeout --foreground --preserve-status -s INT 1 warodds play battle.yaml -n 10 <keys
    has stderr "To go on"
}

test_next_week_keeps_the_users_own_roster() {
    mkdir camp
    printf 'Contingent;Unit;Count;CR\nNorth;Footmen;300;1\nSouth;Footmen;100;1\n;Levy;200;0,5\n' >vale.csv
    cat >camp/ford.yaml <<'END'
rules: tokens
armies:
  Vale:
    roster: ../vale.csv   # from the steward
    terrain: minor
  Horde: {score: 500}
END
    play 'Vale.tokens_lost=2,end Vale retreated,1 1' camp/ford.yaml --next week2
    diff week2/vale.csv - <<<$'Contingent;Unit;Count;CR\nNorth;Footmen;240;1\nSouth;Footmen;80;1\n;Levy;160;0,5'
    diff week2/ford.yaml <(sed 's|../vale.csv   |vale.csv      |' camp/ford.yaml)
    exits 0 warodds run week2/ford.yaml -n 100
    cp camp/ford.yaml before
    exits 2 warodds replay camp/ford.yaml --next camp
    cmp before camp/ford.yaml
    exits 0 warodds replay camp/ford.yaml --battle 3 --next week3
    exits 0 warodds check week3/ford.yaml
}

test_next_week_keeps_the_party_in_its_own_file() {
    cat >party.yaml <<'END'
# The players
Mira:   # Sue's wizard
  hp: 20
  hero_points: 2
  attacks: {kind: spell, bonus: 7}
END
    echo '{rules: tokens, armies: {Vale: {score: 5, heroes: party.yaml}, Horde: {score: 5}}}' >ford.yaml
    play ',end Horde routed' ford.yaml --next week2
    has stdout "spends a hero point (an empty line agrees; 'roll' keeps the point)"
    has stdout "Horde: score 5, 10 tokens, no general named"
    cmp ford.yaml week2/ford.yaml
    diff week2/party.yaml <(sed 's/points: 2/points: 1/' party.yaml)
}

test_a_change_may_start_at_a_characters_name() {
    echo '{rules: tokens, armies: {Vale: {score: 5, heroes: {St. Mira: {hp: 20}}},
        Horde: {score: 5, general: {name: Gor, hp: 30}}}}' >ford.yaml
    play 'st. mira.damage_taken=3,Gor.damage taken=9' ford.yaml
    has stdout "17 of 20"
    has stdout "21 of 30"
}

test_the_command_to_go_on_works_as_it_is_printed() {
    use_case line
    mv battle.yaml "Anne's war.yaml"
    play Horde.plan=1,Horde.plan=2 "Anne's war.yaml" --next 'week 2'
    is_absent 'week 2'
    eval "$(sed -n 's/^To go on: //p' stderr) -n 10 --csv odds_by_round" <<<finish >odds 2>story
    (($(grep -c '^Round 1,Horde' odds) == 1)) || fail "a round has one row"
    has "week 2/Anne's war.yaml" "plan: 2"
}

test_a_war_is_picked_up_at_one_nil() {
    use_case three-battles
    play 'end Horde retreated' battle.yaml --next later
    has later/battle.yaml "result: Alliance"
    lacks later/battle.yaml "game:"
    exits 0 warodds run later/battle.yaml -n 1000 --csv war_battles
    (($(wc -l <stdout) == 1 + 2 * 4)) || fail "two battles should be left"
    exits 2 warodds play battle.game.yaml -n 10 --next dated --days 3 </dev/null
    has stderr "its own days decide"
    play 10 battle.game.yaml --next begun
    has stderr "cannot hold its rolls"
    [[ ! -e begun/battle.yaml && ! -e dated/battle.yaml ]] || fail "nothing should be written"
}

test_a_game_that_changed_on_disk_is_left_alone() {
    use_case line
    play 1 battle.yaml
    mkfifo keys
    warodds play battle.game.yaml -n 10 <keys >slow 2>&1 &
    exec 3>keys
    until grep -q 'battle roll' slow; do sleep 0.02; done
    play finish battle.game.yaml
    cp battle.game.yaml finished
    echo 2 >&3
    exec 3>&-
    wait $!
    cmp finished battle.game.yaml
    has slow "has changed since this game read it"
    has battle-2.game.yaml "battle 2"
}

test_new_games_never_share_a_file() {
    use_case line
    local die
    for die in 1 2 3 4 5 6; do
        warodds play battle.yaml -n 10 <<<"$die" >/dev/null 2>&1 &
    done
    wait
    for die in 1 2 3 4 5 6; do
        grep -qx "    - battle $die" ./*.game.yaml || fail "the game with a $die is lost"
    done
}

test_a_resumed_game_replaces_no_file_that_its_scenario_is_made_of() {
    cp -r "$root"/scenarios/adventure/. .
    mkdir games before
    cp -r 1-ford.yaml parties before
    play 'wound Wren 99,Vale.tokens_lost=1,end Vale routed,1' 1-ford.yaml
    cp 1-ford.game.yaml games/other.game.yaml
    exits 2 warodds play 1-ford.game.yaml -n 10 --next . </dev/null
    exits 2 warodds play games/other.game.yaml -n 10 --next . </dev/null
    cmp 1-ford.yaml before/1-ford.yaml
    diff -r parties before/parties
    rm -r parties
    exits 0 warodds play 1-ford.game.yaml -n 10 --next week2 --days 3 </dev/null
    has stderr "The variant 'Level 7' is left out, since it would bring back the fallen."
    exits 0 warodds check week2/1-ford.yaml
    refuses "--days goes with --next" play 1-ford.yaml --days 3
}

test_a_random_seed_is_printed() {
    use_case line
    play finish battle.yaml --seed random --csv survivors
    diff stdout <(warodds replay battle.yaml --csv survivors "$(grep -o -- '--seed [0-9]*' stderr | tr ' ' =)")
}

test_a_program_gets_one_line_of_json_for_each_line() {
    use_case line
    play 21,7,odds,finish,1,undo battle.yaml --json
    python3 - <<'END'
import json
first, refused, rolled, odds, over, late, back = map(json.loads, open("stdout"))
assert first["request"]["sides"] == 20 and 0 < first["odds"]["draw"] < 1
assert "cannot show" in refused["error"]["message"] and refused["request"] == first["request"]
assert rolled["request"]["army"] == 1 and "d20 (7)" in rolled["story"][0]["text"]
assert odds["odds"] == rolled["odds"] != first["odds"]
assert over["request"] is None and over["result"] and over["tables"]["survivors"]
assert "over" in late["error"]["message"] and back["request"] == rolled["request"]
END
}

test_replay_gives_typed_steps_and_check_gives_numbers() {
    use_case line
    warodds replay battle.yaml --json >replay.json
    warodds check battle.yaml --json >check.json
    python3 - <<'END'
import json
steps = json.load(open("replay.json"))["tables"]["steps"]
at = next(i for i, step in enumerate(steps) if step["type"] == "roll")
assert steps[at - 1]["type"] == "heading" and steps[at - 1]["text"] == "Round 1"
assert steps[at]["purpose"] == "battle" and steps[at]["sides"] == 20
assert "d20 (%d)" % steps[at]["value"] in steps[at + 1]["text"]
tables = json.load(open("check.json"))["tables"]
assert all(type(row["value"]) in (int, float) for row in tables["sums"])
assert tables["settings"][0]["value"] == 1
END
}

test_with_json_a_mistake_is_json() {
    printf 'rules: tokens\narmies:\n  A: {score: 5, terain: major}\n  B: {score: 5}\n' >bad.yaml
    local command
    for command in run check replay play; do
        exits 2 warodds "$command" bad.yaml --json </dev/null
        has stdout '"file":"bad.yaml","line":3,"column":17,"path":"armies.A.terain"}}'
    done
    exits 2 warodds run --nonsense bad.yaml --json
    has stdout '{"error":{"message":"unknown option'
}

run_tests
