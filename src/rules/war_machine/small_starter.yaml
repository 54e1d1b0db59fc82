title: A new battle
rules: war-machine
edition: classic
armies:
  Defenders:
    leader: {name: Isolde, level: 9, cha: 2}
    training: {weeks: 20, weeks_with_leader: 12, months_on_duty: 12}
    equipment: {quality: good, average_ac: 5}
    units:
      Soldiers: {count: 400, level: 2}
  Attackers:
    leader: {name: Skarn, level: 7}
    training: {weeks: 16, weeks_with_leader: 16, months_on_duty: 6}
    equipment: {quality: average, average_ac: 7}
    units:
      Raiders: {count: 550, level: 1}
