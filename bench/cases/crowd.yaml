title: Two armies of 32 characters
rules: tokens
armies:
  North:
    score: 1000
    plan: -34
    general: {name: Hild, tactics: 2, charisma: +12}
    heroes:
      Thane 1: {hp: 43, attacks: [{kind: spell, bonus: 4, supply: 15}, {kind: touch, bonus: 2}]}
      Thane 2: {hp: 46, attacks: {kind: ranged, bonus: 3, supply: 30}}
      Thane 3: {hp: 49, attacks: {kind: melee, bonus: 5}}
      Thane 4: {hp: 52, withdraw_at: 10, attacks: [{kind: spell, bonus: 7, supply: 15}, {kind: touch, bonus: 2}]}
      Thane 5: {hp: 55, attacks: {kind: ranged, bonus: 6, supply: 30}}
      Thane 6: {hp: 58, attacks: {kind: melee, bonus: 8}}
      Thane 7: {hp: 61, attacks: [{kind: spell, bonus: 5, supply: 15}, {kind: touch, bonus: 2}]}
      Thane 8: {hp: 64, withdraw_at: 10, attacks: {kind: ranged, bonus: 3, supply: 30}}
      Thane 9: {hp: 67, attacks: {kind: melee, bonus: 4}}
      Thane 10: {hp: 70, attacks: [{kind: spell, bonus: 3, supply: 15}, {kind: touch, bonus: 2}]}
      Thane 11: {hp: 73, attacks: {kind: ranged, bonus: 6, supply: 30}}
      Thane 12: {hp: 76, withdraw_at: 10, attacks: {kind: melee, bonus: 7}}
      Thane 13: {hp: 42, attacks: [{kind: spell, bonus: 6, supply: 15}, {kind: touch, bonus: 2}]}
      Thane 14: {hp: 45, attacks: {kind: ranged, bonus: 3, supply: 30}}
      Thane 15: {hp: 48, attacks: {kind: melee, bonus: 3}}
      Thane 16: {hp: 51, withdraw_at: 10, attacks: [{kind: spell, bonus: 4, supply: 15}, {kind: touch, bonus: 2}]}
      Thane 17: {hp: 54, attacks: {kind: ranged, bonus: 6, supply: 30}}
      Thane 18: {hp: 57, attacks: {kind: melee, bonus: 6}}
      Thane 19: {hp: 60, attacks: [{kind: spell, bonus: 7, supply: 15}, {kind: touch, bonus: 2}]}
      Thane 20: {hp: 63, withdraw_at: 10, attacks: {kind: ranged, bonus: 3, supply: 30}}
      Thane 21: {hp: 66, attacks: {kind: melee, bonus: 2}}
      Thane 22: {hp: 69, attacks: [{kind: spell, bonus: 5, supply: 15}, {kind: touch, bonus: 2}]}
      Thane 23: {hp: 72, attacks: {kind: ranged, bonus: 6, supply: 30}}
      Thane 24: {hp: 75, withdraw_at: 10, attacks: {kind: melee, bonus: 5}}
      Thane 25: {hp: 41, attacks: [{kind: spell, bonus: 3, supply: 15}, {kind: touch, bonus: 2}]}
      Thane 26: {hp: 44, attacks: {kind: ranged, bonus: 3, supply: 30}}
      Thane 27: {hp: 47, attacks: {kind: melee, bonus: 8}}
      Thane 28: {hp: 50, withdraw_at: 10, attacks: [{kind: spell, bonus: 6, supply: 15}, {kind: touch, bonus: 2}]}
      Thane 29: {hp: 53, attacks: {kind: ranged, bonus: 6, supply: 30}}
      Thane 30: {hp: 56, attacks: {kind: melee, bonus: 4}}
      Thane 31: {hp: 59, attacks: [{kind: spell, bonus: 4, supply: 15}, {kind: touch, bonus: 2}]}
  South:
    score: 1000
    plan: -34
    general: {name: Osric, tactics: 2, charisma: +12}
    heroes:
      Knight 1: {hp: 43, attacks: [{kind: spell, bonus: 4, supply: 15}, {kind: touch, bonus: 2}]}
      Knight 2: {hp: 46, attacks: {kind: ranged, bonus: 3, supply: 30}}
      Knight 3: {hp: 49, attacks: {kind: melee, bonus: 5}}
      Knight 4: {hp: 52, withdraw_at: 10, attacks: [{kind: spell, bonus: 7, supply: 15}, {kind: touch, bonus: 2}]}
      Knight 5: {hp: 55, attacks: {kind: ranged, bonus: 6, supply: 30}}
      Knight 6: {hp: 58, attacks: {kind: melee, bonus: 8}}
      Knight 7: {hp: 61, attacks: [{kind: spell, bonus: 5, supply: 15}, {kind: touch, bonus: 2}]}
      Knight 8: {hp: 64, withdraw_at: 10, attacks: {kind: ranged, bonus: 3, supply: 30}}
      Knight 9: {hp: 67, attacks: {kind: melee, bonus: 4}}
      Knight 10: {hp: 70, attacks: [{kind: spell, bonus: 3, supply: 15}, {kind: touch, bonus: 2}]}
      Knight 11: {hp: 73, attacks: {kind: ranged, bonus: 6, supply: 30}}
      Knight 12: {hp: 76, withdraw_at: 10, attacks: {kind: melee, bonus: 7}}
      Knight 13: {hp: 42, attacks: [{kind: spell, bonus: 6, supply: 15}, {kind: touch, bonus: 2}]}
      Knight 14: {hp: 45, attacks: {kind: ranged, bonus: 3, supply: 30}}
      Knight 15: {hp: 48, attacks: {kind: melee, bonus: 3}}
      Knight 16: {hp: 51, withdraw_at: 10, attacks: [{kind: spell, bonus: 4, supply: 15}, {kind: touch, bonus: 2}]}
      Knight 17: {hp: 54, attacks: {kind: ranged, bonus: 6, supply: 30}}
      Knight 18: {hp: 57, attacks: {kind: melee, bonus: 6}}
      Knight 19: {hp: 60, attacks: [{kind: spell, bonus: 7, supply: 15}, {kind: touch, bonus: 2}]}
      Knight 20: {hp: 63, withdraw_at: 10, attacks: {kind: ranged, bonus: 3, supply: 30}}
      Knight 21: {hp: 66, attacks: {kind: melee, bonus: 2}}
      Knight 22: {hp: 69, attacks: [{kind: spell, bonus: 5, supply: 15}, {kind: touch, bonus: 2}]}
      Knight 23: {hp: 72, attacks: {kind: ranged, bonus: 6, supply: 30}}
      Knight 24: {hp: 75, withdraw_at: 10, attacks: {kind: melee, bonus: 5}}
      Knight 25: {hp: 41, attacks: [{kind: spell, bonus: 3, supply: 15}, {kind: touch, bonus: 2}]}
      Knight 26: {hp: 44, attacks: {kind: ranged, bonus: 3, supply: 30}}
      Knight 27: {hp: 47, attacks: {kind: melee, bonus: 8}}
      Knight 28: {hp: 50, withdraw_at: 10, attacks: [{kind: spell, bonus: 6, supply: 15}, {kind: touch, bonus: 2}]}
      Knight 29: {hp: 53, attacks: {kind: ranged, bonus: 6, supply: 30}}
      Knight 30: {hp: 56, attacks: {kind: melee, bonus: 4}}
      Knight 31: {hp: 59, attacks: [{kind: spell, bonus: 4, supply: 15}, {kind: touch, bonus: 2}]}
