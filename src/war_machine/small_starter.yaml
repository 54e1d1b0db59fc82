title: A new battle
rules: war-machine
edition: classic
armies:
  Defenders:
    leader: {name: Isolde, level: 9}
    units:
      Soldiers: {count: 400, level: 2}
  Attackers:
    leader: {name: Skarn, level: 7}
    units:
      Raiders: {count: 500, level: 1}
