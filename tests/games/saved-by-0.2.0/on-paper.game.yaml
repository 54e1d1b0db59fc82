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
game:
  version: 1
  files:
    red-marsh-monsters.csv:
      - "Name,CR,Habitat%0A"
      - "Bog goblin,1/3,marsh%0A"
      - "Mire hound,1,marsh%0A"
      - "Fen troll,5,marsh%0A"
      - "Reed witch,3,marsh%0A"
      - "Hill boar,1/2,hills%0A"
    red-marsh-levy.csv:
      - "Unit,Count,CR,Notes%0A"
      - "Spearmen,320,1,%0A"
      - "Longbows,140,1,from the hill farms%0A"
      - "Levies,260,1/4,go home at harvest%0A"
      - "Household knights,18,4,%0A"
  answers:
    - change Barony.tokens_lost=2
    - change Marsh folk.tokens_lost=3
    - end Marsh folk retreated
    - recovery 4 1
