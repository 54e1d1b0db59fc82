title: Allies at war
rules: war-machine
armies:
  League:
    scale: 1.5
    forces:
      Dwarves: {troops: 140, br: 88}
      Elves: {troops: 200, br: 83}
      Men: {units: {Spears: {count: 300, level: 1}, Bows: {count: 101, level: 1, tags: [missile]}}, bfr: 64}
  Orcs: {troops: 1300, br: 72}
war:
  battles:
    The ford: {}
    The hills: {days_before: 40}
    The town: {days_before: 100}
game:
  version: 1
  answers:
    - combat 99
    - combat 1
    - mercy no
    - combat 1
    - combat 99
    - mercy no
    - [combat 63, combat 98, combat 8, combat 75, combat 29, combat 77, months 1, months 3, days 2, days 2, days 2, days 4, days 1, days 3]
    - [combat 78, combat 39, mercy no, combat 12, combat 19, months 4, days 3, days 2, days 4, days 1]
    - [combat 22, combat 34, mercy no, combat 72, combat 43, months 3]
