# A party of three holds a keep against a larger host. Start here, and change anything.
title: The keep at dawn
rules: tokens

armies:
  Wardens:
    units:
      Footmen: {count: 450, cr: 1}
      Militia: {count: 300, cr: 1/2}
      Knights: {count: 35, cr: 3}
    terrain: minor                 # the walls: -2 to the Horde's battle roll
    traits: [fortified]
    plan: [0, 0, 2]                # the sally comes in round 3
    general: {name: Isolde, tactics: 3, charisma: 3, leadership: yes}
    heroes:
      Wren:                        # a wizard, who falls back on her staff
        hp: 38
        withdraw_at: 12
        attacks:
          - {kind: spell, bonus: 9, supply: 20}
          - {kind: melee, bonus: 3}
      Hakon:
        hp: 62
        attacks: {kind: melee, bonus: 12}
      Pell:
        hp: 42
        hero_points: 1
        spend_at: 20               # keeps the point for when it matters
        attacks: {kind: ranged, bonus: 10, supply: 40}

  Horde:
    units:
      Grunts: {count: 700, cr: 1}
      Peons: {count: 300, cr: 1/3}
      Ogres: {count: 25, cr: 4}
    general: {name: Skarn, tactics: 5, charisma: 4}
game:
  version: 1
  answers:
    - attack 14
    - wounds 10
    - supply 7
    - attack 15
    - wounds 9
    - attack 12
    - change armies.Wardens.heroes.Wren.damage_taken=30
    - attack 11
