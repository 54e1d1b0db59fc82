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
