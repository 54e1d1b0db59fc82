title: A garrison with a handful of allies outside
rules: war-machine
edition: classic
armies:
  Duke: {troops: 2600, br: 118}
  Town:
    forces:
      Garrison: {troops: 500, br: 70, situation: [stronghold]}
      Levy: {troops: 15, br: 30}
game:
  version: 1
  answers:
    - [combat 73, combat 72, mercy no, combat 41, combat 9, mercy no, months 3, months 4]
