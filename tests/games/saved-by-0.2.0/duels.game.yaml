# Outnumbered, the heroes go for the enemy's general. If he and his lieutenant both fall, nobody is
# left to command, and the army is routed.
title: A duel of champions
rules: tokens

armies:
  Free Company:
    score: 600                     # no list of units: just the sum of count x CR
    retreat_at: 2
    general: {name: Maren, tactics: 4, charisma: 4}
    heroes:
      Hakon:
        hp: 78
        withdraw_at: 15            # in a duel he flees at this point, and takes a parting blow
        attacks: {kind: melee, bonus: 13}
        challenge: Vorgath         # after any hit, in place of his bonus to the battle roll
        duel: {ac: 22, initiative: 1, to_hit: [13, 8], damage: 1d10+6, threat: 19}
      Pell:
        hp: 52
        attacks: {kind: ranged, bonus: 12, supply: 40}
        challenge: Vorgath
        duel: {ac: 18, initiative: 4, to_hit: [12, 7], damage: 1d8+1d6+2, multiplier: 3, ranged: yes}

  Legion:
    score: 900
    general:
      name: Vorgath
      tactics: 6
      charisma: 5
      hp: 95
      duel: {ac: 21, to_hit: [14, 9], damage: 2d6+6}
    heroes:
      Standard bearer:
        hp: 40
        tactics: 1
        defends: Vorgath
        duel: {ac: 17, to_hit: 8, damage: 1d8+3}
game:
  version: 1
  answers:
    - attack 15
    - wounds 9
    - attack 18
    - wounds 8
    - supply 7
    - [duel rules, die 20, die 19, die 3, die 15, die 18, die 6, die 3, die 12, die 12, die 6, die 20, die 14, die 8, die 1, die 20, die 8, die 2, die 2, die 2, die 9, die 5, die 5, die 15, die 4, die 4, die 13, die 4, die 6, die 19, die 4, die 16, die 4, die 9, die 8, die 17, die 6, die 2, die 14, die 9]
    - [battle 9, battle 1]
    - change armies.Free Company.heroes.Hakon.damage_taken=5
    - order challenge
    - attack 15
    - wounds 9
    - order rest
