# Several forces on a side. The horde is rated by the book's quick method, and splits to meet them.
title: Allies at the ford
rules: war-machine
edition: classic

armies:
  Free Towns:
    situation: [home-ground]       # these two are the whole side's
    tactic: {attack: 1, trap: 1}
    forces:
      Town guard:
        leader: {name: Reeve Osric, level: 9, int: 1, wis: 1, cha: 2}
        victories: 2
        training: {weeks: 16, weeks_with_leader: 8, months_on_duty: 12}
        equipment: {quality: good, average_ac: 5}
        units:
          Sergeants: {count: 12, level: 3, tags: [officer]}
          Spears: {count: 330, level: 1}
          Crossbows: {count: 120, level: 1, tags: [long-range]}
      Hill dwarves:
        troops: 180
        br: 104
        engages: Ogres             # a choice of foe; the rest pair off by size
      Foresters:
        troops: 220
        br: 78
        situation: [good-scouting] # this force's own

  Horde:
    tactic: {overrun: 1, envelop: 1}
    forces:
      Orcs:
        troops: 1100
        quick: {leader_level: 8, hit_dice: 1, has: [missile, spells], damage: 8}
      Ogres:
        troops: 90
        quick: {leader_level: 7, hit_dice: 4+1, has: [missile], damage: 12}
        modifier: 30               # they were promised the baggage train
game:
  version: 1
  answers:
    - tactic attack
    - tactic envelop
    - combat 50
    - combat 60
    - mercy no
    - combat 70
    - combat 20
    - combat 33
