# A war of token battles. Survivors, wounds, supplies and hero points carry from one to the next.
title: The long winter
rules: tokens

armies:
  Wardens:
    units:
      Footmen: {count: 520, cr: 1}
      Militia: {count: 280, cr: 1/2}
      Griffon riders: {count: 0, cr: 5}    # listed now, so that they can arrive later
    general: {name: Isolde, tactics: 4, charisma: 4}
    heroes:
      Hakon: {hp: 62, withdraw_at: 15, attacks: {kind: melee, bonus: 12}}
      Wren:
        hp: 38
        withdraw_at: 12
        hero_points: 2
        spend_at: 24
        attacks: {kind: spell, bonus: 9, supply: 20}

  Horde:
    units:
      Grunts: {count: 640, cr: 1}
      Ogres: {count: 25, cr: 4}
    general: {name: Skarn, tactics: 6, charisma: 4}

war:
  wins_needed: 3
  battles:
    The ford: {}
    The night march:
      days_before: 0                       # no rest: wounds and spent spells carry over
    The pass:
      Horde: {terrain: slight, reinforcements: {Grunts: 120}}
    The keep:
      days_before: 20
      Wardens: {terrain: major, traits: [fortified], reinforcements: {Griffon riders: 20}}
game:
  version: 1
  answers:
    - attack 15
    - change Horde.plan=3
    - change Wardens.units.Footmen.count=700
    - [wounds 15, attack 18, wounds 13, supply 9, battle 5, battle 10, morale 14, attack 4, wounds 12, attack 13, wounds 13, supply 8, battle 13, battle 20, morale 9, morale 12, battle 18, battle 13, recovery 5 2 6 6 5 5 1 2, recovery 6 1 4]
    - attack 12
    - change Wardens.terrain=major
    - [wounds 11, battle 20, battle 3, morale 10, attack 13, wounds 13, battle 20, battle 5, morale 17, battle 8, battle 1, morale 20, battle 5, battle 13, morale 17, morale 17, battle 7, battle 7, morale 20, battle 12, battle 9, recovery 4 1, recovery 2 3 2 3 2 1 6 3 4 4]
    - change Horde.terrain=none
    - [attack 19, wounds 13, attack 18, wounds 14, supply 4, battle 9, battle 7, morale 2]
