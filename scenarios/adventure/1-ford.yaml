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
    heroes: parties/level-5.yaml
  Raiders:
    units:
      Orcs: {count: 380, cr: 1}
      Wolf riders: {count: 30, cr: 2}
    general: {name: Skarn, tactics: 4, charisma: 2}

variants:
  Level 7: {Vale.heroes: parties/level-7.yaml, Raiders.scale: 1.1}
  Level 9: {Vale.heroes: parties/level-9.yaml, Raiders.scale: 1.2}

expect:
  Vale.wins: 55% to 70%
  Vale.any_dies: under 2%
