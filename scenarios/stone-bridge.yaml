# A close battle under the classic rules. Each general has more than one tactic in mind.
title: The stone bridge
rules: war-machine
edition: classic

armies:
  Dwarves:
    leader: {name: Borrin, level: 9, int: 0, wis: 1, cha: 1}
    victories: 3
    training: {weeks: 16, weeks_with_leader: 8, months_on_duty: 9}
    equipment: {quality: good, second_weapon: yes, average_ac: 4}    # lower is better
    units:
      Thanes: {count: 8, level: 4, tags: [dwarf, officer]}
      Axes: {count: 200, level: 1, tags: [dwarf]}
      Crossbows: {count: 70, level: 1, tags: [dwarf, long-range]}
    situation: [holding]
    tactic: {trap: 2, hold: 1}

  Hobgoblins:
    leader: {name: Kazrak, level: 8, int: 1, wis: 0, cha: 2}
    victories: 5
    routs: 1
    training: {weeks: 12, weeks_with_leader: 10, months_on_duty: 12}
    equipment: {quality: average, average_ac: 6}
    units:
      Captains: {count: 20, level: 4, tags: [officer]}
      Spears: {count: 480, level: 1}
      Wolf riders: {count: 160, level: 2, tags: [mounted]}
    tactic: {attack: 2, envelop: 1}
