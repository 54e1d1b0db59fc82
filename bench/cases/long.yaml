title: Two stubborn armies that seldom land a blow, for hundreds of rounds
rules: tokens
rulings: {max_rounds: 2000}
armies:
  East: {score: 500, terrain: major, general: {name: Ash, tactics: -2, charisma: +30}}
  West: {score: 500, terrain: major, general: {name: Elm, tactics: -2, charisma: +30}}
