title: Five heroes go for a warlord and his two guards
rules: tokens
armies:
  North:
    score: 900
    general: {name: Hild, tactics: 3, charisma: 6}
    heroes:
      Ansa:
        {hp: 72, withdraw_at: 12, attacks: {kind: melee, bonus: 11}, challenge: Osric,
         duel: {ac: 21, initiative: 1, to_hit: [12, 7], damage: 1d10+5, threat: 19}}
      Bera:
        {hp: 88, attacks: {kind: melee, bonus: 12}, challenge: Osric,
         duel: {ac: 17, to_hit: [13, 8], damage: 2d6+6}}
      Colm:
        {hp: 51, withdraw_at: 10, attacks: {kind: ranged, bonus: 10, supply: 40}, challenge: Osric,
         duel: {ac: 18, initiative: 4, to_hit: [10, 10, 5], damage: 1d8+2, multiplier: 3, ranged: true}}
      Dunn:
        {hp: 60, withdraw_at: 8, attacks: {kind: melee, bonus: 8}, challenge: Osric,
         duel: {ac: 22, to_hit: 9, damage: 1d8+3}}
      Edda:
        {hp: 44, withdraw_at: 14, attacks: {kind: melee, bonus: 7}, challenge: Osric,
         duel: {ac: 19, initiative: 4, to_hit: [9, 4], damage: 1d6+3d6+1, threat: 18}}
  South:
    score: 1000
    general:
      {name: Osric, tactics: 6, charisma: 7, hp: 190,
       duel: {ac: 23, initiative: 1, to_hit: [17, 12, 7], damage: 1d12+8, multiplier: 3}}
    heroes:
      Ulf: {hp: 60, charisma: 2, defends: Osric, duel: {ac: 19, to_hit: [10, 5], damage: 1d10+4}}
      Varg: {hp: 60, defends: Osric, duel: {ac: 19, to_hit: [10, 5], damage: 1d10+4}}
