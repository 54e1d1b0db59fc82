title: Eight pairs of champions, all in one duel
rules: tokens
armies:
  North:
    score: 1000
    general: {name: Hild, tactics: 2, charisma: +12}
    heroes:
      Thane 1:
        {hp: 67, withdraw_at: 8, attacks: {kind: melee, bonus: 4}, challenge: Knight 1,
         duel: {ac: 17, to_hit: [10, 5], damage: 1d8+1d6+2}}
      Thane 2:
        {hp: 74, withdraw_at: 16, attacks: {kind: melee, bonus: 5}, challenge: Knight 2,
         duel: {ac: 18, to_hit: [12, 7, 2], damage: 1d12+5}}
      Thane 3:
        {hp: 81, withdraw_at: 0, attacks: {kind: melee, bonus: 6}, challenge: Knight 3,
         duel: {ac: 19, to_hit: 9, damage: 1d4+3}}
      Thane 4:
        {hp: 65, withdraw_at: 8, attacks: {kind: melee, bonus: 3}, challenge: Knight 4,
         duel: {ac: 20, to_hit: [10, 5], damage: 2d6+4}}
      Thane 5:
        {hp: 72, withdraw_at: 16, attacks: {kind: melee, bonus: 4}, challenge: Knight 5,
         duel: {ac: 16, to_hit: [12, 7, 2], damage: 1d8+1d6+2}}
      Thane 6:
        {hp: 79, withdraw_at: 0, attacks: {kind: melee, bonus: 5}, challenge: Knight 6,
         duel: {ac: 17, to_hit: 9, damage: 1d12+5}}
      Thane 7:
        {hp: 63, withdraw_at: 8, attacks: {kind: melee, bonus: 6}, challenge: Knight 7,
         duel: {ac: 18, to_hit: [10, 5], damage: 1d4+3}}
      Thane 8:
        {hp: 70, withdraw_at: 16, attacks: {kind: melee, bonus: 3}, challenge: Knight 8,
         duel: {ac: 19, to_hit: [12, 7, 2], damage: 2d6+4}}
  South:
    score: 1000
    general: {name: Osric, tactics: 2, charisma: +12}
    heroes:
      Knight 1:
        {hp: 67, withdraw_at: 8, attacks: {kind: melee, bonus: 4}, challenge: Thane 1,
         duel: {ac: 17, to_hit: [10, 5], damage: 1d8+1d6+2}}
      Knight 2:
        {hp: 74, withdraw_at: 16, attacks: {kind: melee, bonus: 5}, challenge: Thane 2,
         duel: {ac: 18, to_hit: [12, 7, 2], damage: 1d12+5}}
      Knight 3:
        {hp: 81, withdraw_at: 0, attacks: {kind: melee, bonus: 6}, challenge: Thane 3,
         duel: {ac: 19, to_hit: 9, damage: 1d4+3}}
      Knight 4:
        {hp: 65, withdraw_at: 8, attacks: {kind: melee, bonus: 3}, challenge: Thane 4,
         duel: {ac: 20, to_hit: [10, 5], damage: 2d6+4}}
      Knight 5:
        {hp: 72, withdraw_at: 16, attacks: {kind: melee, bonus: 4}, challenge: Thane 5,
         duel: {ac: 16, to_hit: [12, 7, 2], damage: 1d8+1d6+2}}
      Knight 6:
        {hp: 79, withdraw_at: 0, attacks: {kind: melee, bonus: 5}, challenge: Thane 6,
         duel: {ac: 17, to_hit: 9, damage: 1d12+5}}
      Knight 7:
        {hp: 63, withdraw_at: 8, attacks: {kind: melee, bonus: 6}, challenge: Thane 7,
         duel: {ac: 18, to_hit: [10, 5], damage: 1d4+3}}
      Knight 8:
        {hp: 70, withdraw_at: 16, attacks: {kind: melee, bonus: 3}, challenge: Thane 8,
         duel: {ac: 19, to_hit: [12, 7, 2], damage: 2d6+4}}
