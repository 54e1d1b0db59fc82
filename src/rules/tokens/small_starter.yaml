title: A new battle
rules: tokens
armies:
  Defenders:
    units:
      Soldiers: {count: 400, cr: 1}
    general: {name: Isolde, tactics: 4, charisma: 2}
  Attackers:
    units:
      Raiders: {count: 400, cr: 1}
    general: {name: Skarn, tactics: 3, charisma: 2}
