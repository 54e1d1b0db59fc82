# The first battle of a short adventure, written for three levels of party. It should be won more
# often than not, and seldom cost a life. `warodds verify` checks that for every variant.
title: The ford at Harrow
rules: tokens

armies:
  Vale:
    units:
      Spearmen: {count: 300, cr: 1}
      Levies: {count: 200, cr: 1/2}
    terrain: slight
    general: {name: Isolde, tactics: 3, charisma: 3}
    heroes: parties/level-7.yaml
  Raiders:
    units:
      Orcs: {count: 380, cr: 1}
      Wolf riders: {count: 30, cr: 2}
    general: {name: Skarn, tactics: 4, charisma: 2}
    scale: 1.1

variants:
  Level 7: {Vale.heroes: parties/level-7.yaml, Raiders.scale: 1.1}
  Level 9: {Vale.heroes: parties/level-9.yaml, Raiders.scale: 1.2}

expect:
  Vale.wins: 55% to 70%
  Vale.any_dies: under 2%
game:
  version: 1
  files:
    parties/level-7.yaml:
      - "# The party at level 7.%0A"
      - "Wren:%0A"
      - "%20 hp: 36%0A"
      - "%20 withdraw_at: 12%0A"
      - "%20 attacks:%0A"
      - "%20   - {kind: spell, bonus: 8, supply: 28}%0A"
      - "%20   - {kind: melee, bonus: 3}%0A"
      - "Hakon:%0A"
      - "%20 hp: 66%0A"
      - "%20 withdraw_at: 14%0A"
      - "%20 attacks: {kind: melee, bonus: 12}%0A"
      - "Pell:%0A"
      - "%20 hp: 46%0A"
      - "%20 withdraw_at: 12%0A"
      - "%20 hero_points: 1%0A"
      - "%20 attacks: {kind: ranged, bonus: 11, supply: 40}%0A"
  answers:
    - attack 12
    - "change Raiders.general={name: Skarn, tactics: 1}"
    - [wounds 10, supply 12, attack 18, wounds 13, order point, supply 11, battle 9, battle 13, morale 7, morale 14, battle 20, battle 4]
    - recovery 2
