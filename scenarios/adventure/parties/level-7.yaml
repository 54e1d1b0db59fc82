# The party at level 7.
Wren:
  hp: 36
  withdraw_at: 12
  attacks:
    - {kind: spell, bonus: 8, supply: 28}
    - {kind: melee, bonus: 3}
Hakon:
  hp: 66
  withdraw_at: 14
  attacks: {kind: melee, bonus: 12}
Pell:
  hp: 46
  withdraw_at: 12
  hero_points: 1
  attacks: {kind: ranged, bonus: 11, supply: 40}
