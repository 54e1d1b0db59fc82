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
    - change Wardens.plan=2
    - [attack 3, wounds 11, attack 14, wounds 12, supply 6, battle 12, battle 6, morale 16, attack 7, wounds 12, attack 5, wounds 18, supply 5, battle 13, battle 1, morale 11, attack 6, wounds 10, battle 5, battle 16, morale 16, morale 11, attack 4, wounds 6, battle 19, battle 6, morale 14, attack 12, wounds 8, battle 16, battle 5, recovery 5 4, recovery 3 6 6 3 6 1 6 2 6 4]
    - change Horde.units.Ogres.count=60
    - [battle 4, battle 2, morale 20, battle 14, battle 14, morale 2, morale 12, recovery 5 5, recovery 5 1 5 5]
    - [attack 9, wounds 11, attack 5, wounds 13, supply 10, battle 19, battle 4, morale 14, attack 4, wounds 13, attack 14, wounds 10, supply 6, battle 16, battle 12, morale 9, morale 15, attack 7, wounds 11, order point, supply 3, battle 10, battle 15, morale 9, morale 11, battle 18, battle 4, recovery 2 1 6, recovery 1 3 5 5 1 5 3 5 4 2]
    - [attack 20, confirm 14, wounds 9, attack 4, wounds 10, supply 5, battle 5, battle 12, morale 1, morale 19, battle 10, battle 20, recovery 4 2 3, recovery 3 1 5 1]
