# A siege. Each week helps the besieger, and once the food is gone each costs the garrison a tenth.
# How long must he wait? warodds balance siege-of-greywall.yaml --vary siege.weeks=0:20 --target Duke=60%
title: The siege of Greywall
rules: war-machine
edition: classic

siege: {weeks: 3, food_weeks: 5}

armies:
  Greywall:
    leader: {name: Castellan Ysolt, level: 10, int: 1, wis: 2, cha: 1}
    training: {weeks: 20, weeks_with_leader: 4, months_on_duty: 12}
    equipment: {quality: average, average_ac: 5}
    units:
      Knights: {count: 10, level: 4, tags: [officer]}
      Men-at-arms: {count: 190, level: 1}
      Archers: {count: 110, level: 1, tags: [long-range]}
    situation: [holding, stronghold]      # a garrison: it counts four times, and loses half

  Duke:
    troops: 2900
    br: 84
game:
  version: 1
  answers:
    - change siege.weeks=9
    - [combat 66, combat 90, mercy no, months 4, months 2]
