# A game in version 1 of the format, which every later warodds must open.
rules: tokens
armies:
  Vale:
    roster: vale.csv
    general: {name: Ide, tactics: 2}
    heroes:
      Mira: {hp: 40, hero_points: 1, attacks: {kind: spell, bonus: 9, supply: 20}}
  Horde: {score: 1000}
game:
  version: 1
  files:
    vale.csv: ["unit,count,cr%0D%0A", "F%C3%A9es,800,1%0D%0A"]
  answers:
    - order point
    - supply 7
    - [battle 13, battle 14]
    - morale 15
    - morale 15
    - change Horde.terrain=slight
    - attack 2
