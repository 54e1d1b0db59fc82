# A War Machine war. Victories, fatigue and mercy carry over, and the wounded come back in time.
title: The war of succession
rules: war-machine
edition: 4e

armies:
  Queen:
    leader: {name: Aldith, level: 10, int: 2, wis: 1, cha: 3}
    training: {weeks: 14, weeks_with_leader: 6, months_on_duty: 6}
    equipment: {quality: good, average_ac: 18}
    units:
      Captains: {count: 80, level: 5, tags: [officer]}
      Foot: {count: 2400, level: 2}
      Lancers: {count: 900, level: 3, tags: [mounted]}
    mercy: yes

  Pretender:
    troops: 4200                   # his rating is known, so it stays as it is all war
    bfr: 70
    br: 77

war:
  battles:
    The mill:
      Queen: {situation: [home-ground]}
    The chase:
      days_before: 2               # too soon to be sure of shedding fatigue
    The spring muster:
      days_before: 90              # most of the wounded are back
      Pretender: {reinforcements: 800}
