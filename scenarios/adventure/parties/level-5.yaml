# The party at level 5. This file holds what would stand under an army's `heroes:`.
Wren:
  hp: 26
  withdraw_at: 12
  attacks:
    - {kind: spell, bonus: 6, supply: 16}
    - {kind: melee, bonus: 2}
Hakon:
  hp: 48
  withdraw_at: 14
  attacks: {kind: melee, bonus: 9}
Pell:
  hp: 34
  withdraw_at: 12
  hero_points: 1
  attacks: {kind: ranged, bonus: 8, supply: 30}
