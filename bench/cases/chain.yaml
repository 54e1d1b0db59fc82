title: Six champions a side, each of whom challenges one and defends another
rules: tokens
armies:
  North:
    score: 1000
    general: {name: Hild, tactics: 2, charisma: 9}
    heroes:
      Thane 1:
        {hp: 55, withdraw_at: 0, attacks: {kind: melee, bonus: 5},
         challenge: Knight 1, defends: Thane 2,
         duel: {ac: 16, initiative: 0, to_hit: [10, 5], damage: 1d8+3}}
      Thane 2:
        {hp: 62, withdraw_at: 6, attacks: {kind: melee, bonus: 6},
         challenge: Knight 2, defends: Thane 3,
         duel: {ac: 17, initiative: 1, to_hit: 9, damage: 2d6+4}}
      Thane 3:
        {hp: 69, withdraw_at: 12, attacks: {kind: melee, bonus: 7},
         challenge: Knight 3, defends: Thane 4,
         duel: {ac: 18, initiative: 2, to_hit: [12, 7, 2], damage: 1d12+5}}
      Thane 4:
        {hp: 76, withdraw_at: 0, attacks: {kind: melee, bonus: 8},
         challenge: Knight 4, defends: Thane 5,
         duel: {ac: 19, initiative: 0, to_hit: [10, 5], damage: 1d10+4}}
      Thane 5:
        {hp: 59, withdraw_at: 6, attacks: {kind: melee, bonus: 5},
         challenge: Knight 5, defends: Thane 6,
         duel: {ac: 20, initiative: 1, to_hit: 9, damage: 1d8+3}}
      Thane 6:
        {hp: 66, withdraw_at: 12, attacks: {kind: melee, bonus: 6},
         challenge: Knight 6, defends: Thane 1,
         duel: {ac: 16, initiative: 2, to_hit: [12, 7, 2], damage: 2d6+4}}
  South:
    score: 1000
    general: {name: Osric, tactics: 2, charisma: 9}
    heroes:
      Knight 1:
        {hp: 60, withdraw_at: 0, attacks: {kind: melee, bonus: 6},
         challenge: Thane 2, defends: Knight 2,
         duel: {ac: 18, initiative: 0, to_hit: 9, damage: 1d8+3}}
      Knight 2:
        {hp: 67, withdraw_at: 6, attacks: {kind: melee, bonus: 7},
         challenge: Thane 3, defends: Knight 3,
         duel: {ac: 19, initiative: 1, to_hit: [12, 7, 2], damage: 2d6+4}}
      Knight 3:
        {hp: 74, withdraw_at: 12, attacks: {kind: melee, bonus: 8},
         challenge: Thane 4, defends: Knight 4,
         duel: {ac: 20, initiative: 2, to_hit: [10, 5], damage: 1d12+5}}
      Knight 4:
        {hp: 57, withdraw_at: 0, attacks: {kind: melee, bonus: 5},
         challenge: Thane 5, defends: Knight 5,
         duel: {ac: 16, initiative: 0, to_hit: 9, damage: 1d10+4}}
      Knight 5:
        {hp: 64, withdraw_at: 6, attacks: {kind: melee, bonus: 6},
         challenge: Thane 6, defends: Knight 6,
         duel: {ac: 17, initiative: 1, to_hit: [12, 7, 2], damage: 1d8+3}}
      Knight 6:
        {hp: 71, withdraw_at: 12, attacks: {kind: melee, bonus: 7},
         challenge: Thane 1, defends: Knight 1,
         duel: {ac: 18, initiative: 2, to_hit: [10, 5], damage: 2d6+4}}
