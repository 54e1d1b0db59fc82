# One army comes from a spreadsheet, and the other takes its CRs from a monster list.
title: The Red Marsh
rules: tokens
bestiary: red-marsh-monsters.csv

armies:
  Barony:
    roster: red-marsh-levy.csv
    general: {name: Baroness Teyl, tactics: 6, charisma: 3}

  Marsh folk:
    units:
      Bog goblin: 900
      Mire hound: 160
      Fen troll: 24
    terrain: minor
    traits: [cowardly]
    general: {name: Old Mother Reed, tactics: 4, charisma: 5}
