#!/usr/bin/env bash
# The battle sheet. A battle that is worked out from its figures alone ends as `play` ends it.
source tests/support/testing.sh

# sheet EXAMPLE OPTION...: leaves its Markdown in the file sheet, without the tables' padding.
sheet() {
    exits 0 warodds sheet "$root/scenarios/$1.yaml" -n 1000 --markdown "${@:2}"
    tr -s ' ' <stdout >sheet
}

# survivors EXAMPLE ANSWER...: each unit's survivors after a game, on one line.
survivors() {
    printf '%s\n' "${@:2}" >answers
    exits 0 warodds play "$root/scenarios/$1.yaml" -n 100 --save game.yaml --csv survivors <answers
    tail -n +2 stdout | awk -F, '{ printf "%s ", $NF }'
}

test_a_token_battle_on_paper() {
    sheet keep-at-dawn
    has sheet "| Tokens | 7, for a score of 705 | 10, for a score of 900 |"
    has sheet "| Isolde (tactics +3, morale +4) | Skarn (tactics +5, morale +4) |"
    has sheet "| Plan and ground | +0; from round 3, +2 | -2 |"
    has sheet "| Traits, for morale | +2 | +0 |"
    has sheet "| Knights | 3 | 35 | 3 | 7 |"
    has sheet "| Ogres | 4 | 25 | 2 | 5 |"
    # Against AC 18 Wren just hits, Hakon just misses, and Pell confirms a 20: +7.
    # Wardens roll 10 + 3 + 7 = 20 and Horde 9 + 5 - 2 + 3 = 15, which leaves 6 tokens against 8.
    # Wardens just hold, with 5 + 4 + 2 - 1; Horde retreats, with 7 + 4 - 2.
    # The parting rolls are 12 + 3 = 15 and 11 + 5 - 2 + 2 - 2 = 14. One token and two are gone.
    local left
    left=$(survivors keep-at-dawn 9 10 7 5 14 20 8 6 10 10 9 5 7 12 11 3 '5 4 1')
    [[ $left == "405 270 32 560 240 20 " ]] || fail "the survivors are $left"
}

test_a_war_machine_battle_on_paper() {
    sheet stone-bridge
    has sheet "**d100 +136**"
    has sheet "**d100 +122**"
    has sheet "| attack | -20 | +10% | +10% | +10% | 0 | +10 |"
    has sheet "| trap | +20 | +10 |"
    has sheet "| 31–38 | 20%, retreats, moderate | 40%, retreats, serious |"
    # 50 + 136 + 10 beats 40 + 122 by 34. The dwarves lose 20% of 278, and the hobgoblins 50% of 660.
    local left
    left=$(survivors stone-bridge trap attack 50 40 no)
    [[ $left == "6 160 56 10 240 80 " ]] || fail "the survivors are $left"
}

test_it_follows_the_rulings_and_the_events() {
    sheet keep-at-dawn --set 'rulings={battle_dc: 12, morale_dc: 8, hero_ac: absolute}'
    has sheet "At 12 the foe loses 1 token, at 17 it loses 2"
    has sheet "At 8 or more it holds, at 4 to 7 it retreats, and at 3 or less it is routed"
    has sheet "the difference in tokens, whoever leads"
    sheet allies-at-the-ford --set rulings.ratio=threshold
    has sheet "At least 1.5: +15; 2: +30; 3: +45"
    has sheet "7: +90; 8: +100; 11: +110"
    sheet stand-at-millbrook --set 'happened=Rangers won over'
    has sheet "| Tokens | 8, for a score of 470 |"
    has sheet "☑ Rangers won over"
    has sheet "Score 350, Tokens 6"
}

test_a_war_has_a_page_for_each_battle() {
    local war
    for war in salt-road five-rivers; do
        exits 0 warodds run "$root/scenarios/$war.yaml" -n 100 --csv war_battles
        tail -n +2 stdout | cut -d, -f1 | uniq >battles
        sheet $war
        diff battles <(sed -n 's/^## .*: //p' sheet)
    done
}

test_names_stay_text() {
    exits 0 warodds sheet "$root/scenarios/keep-at-dawn.yaml" -n 100 --set 'title=<b>&' \
        --set 'Horde.general.name=<i>'
    has stdout "<h1>&lt;b&gt;&amp;</h1>"
    lacks stdout "<i>"
}

run_tests
