# The two forces of the published Fourth Edition example: BFR 116 and BFR 89. In the open the
# outlaws have no hope at all, so here they have every advantage that a GM could give them.
title: Sir Garaunt against Bugrun
rules: war-machine
edition: 4e

armies:
  Fellwyr:
    leader: {name: Sir Garaunt, level: 14, int: 2, wis: 3, cha: 4}
    victories: 6
    training: {weeks: 20, weeks_with_leader: 2, months_on_duty: 4}
    equipment: {quality: good, average_ac: 18}
    units:
      Warlords: {count: 800, level: 6, tags: [officer, elite]}
      Honour guard: {count: 600, level: 11, tags: [elite, magic]}
      Eladrin cavalry: {count: 250, level: 5, tags: [elite, mounted]}
      Eladrin fighters: {count: 450, level: 5, tags: [elite]}
      Halfling rogues: {count: 75, level: 5, tags: [elite]}
      Soldiers: {count: 27825, level: 5}
    situation: [marsh, unfavourable, misinformed]

  Outlaws:
    leader: {name: Bugrun, level: 6, int: 1, wis: 2, cha: 1}
    victories: 3
    routs: 1
    training: {weeks: 10, weeks_with_leader: 10, months_on_duty: 8}
    equipment: {quality: average, second_weapon: yes, average_ac: 13}
    units:
      Lieutenant: {count: 1, level: 3, tags: [officer, elite]}
      Veterans: {count: 14, level: 4, tags: [elite, missile]}
      Druids: {count: 3, level: 4, tags: [elite, magic]}
      Bandits: {count: 117, level: 2, tags: [missile]}
    situation: [home-ground, holding, defile, rough-ground, knows-plans, ambush, favourable, night-vision]
