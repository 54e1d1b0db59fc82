# The party at level 9.
Wren:
  hp: 46
  withdraw_at: 12
  hero_points: 1
  attacks:
    - {kind: spell, bonus: 10, supply: 42}
    - {kind: wand, bonus: 8, supply: 20}
Hakon:
  hp: 84
  withdraw_at: 14
  attacks: {kind: melee, bonus: 15}
Pell:
  hp: 58
  withdraw_at: 12
  hero_points: 2
  attacks: {kind: ranged, bonus: 14, supply: 40}
