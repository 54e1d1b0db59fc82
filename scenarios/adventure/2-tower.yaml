# The adventure's last battle: about even, with a real risk to the party.
title: The storming of the tower
rules: tokens

armies:
  Vale:
    units:
      Spearmen: {count: 420, cr: 1}
      Knights: {count: 40, cr: 3}
    general: {name: Isolde, tactics: 3, charisma: 3, leadership: yes}
    heroes: parties/level-5.yaml
  Raiders:
    units:
      Orcs: {count: 330, cr: 1}
      Trolls: {count: 30, cr: 5}
    terrain: major
    traits: [fortified]
    general: {name: Skarn, tactics: 4, charisma: 2}

variants:
  Level 7: {Vale.heroes: parties/level-7.yaml, Raiders.scale: 1.1}
  Level 9:
    Vale.heroes: parties/level-9.yaml
    Raiders.scale: 1.4
    expect.Vale.any_dies: under 1%   # a variant may change what is expected of it

expect:
  Vale.wins: 45% to 60%
  Vale.any_dies: under 5%
