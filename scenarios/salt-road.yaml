# A campaign of token battles. The League of the Wells must get through the season with one field army,
# one band of heroes and two roads to watch. Where should the Outriders and Sefa go on day 0?
#   warodds advise scenarios/salt-road.yaml --for Wells --send Outriders --send Sefa
title: The salt road
rules: tokens

armies:
  Wells:
    general: {name: Warden Idris, tactics: 5, charisma: 3}
    heroes:
      Sefa:
        hp: 58
        withdraw_at: 18
        tactics: 4                 # she commands wherever the Warden is not
        charisma: 2
        attacks: [{kind: ranged, bonus: 11, supply: 30}, {kind: melee, bonus: 8}]
    units:
      Spears: {count: 420, cr: 1}
      Town militia: {count: 520, cr: 1/2}
      Outriders: {count: 70, cr: 2}
      Hill clans: {count: 130, cr: 2}

  Reavers:
    general: {name: Queen Marrow, tactics: 6, charisma: 2}
    heroes:
      Old Tusk: {hp: 75, withdraw_at: 20, tactics: 2, attacks: {kind: melee, bonus: 10}}
    units:
      Gnolls: {count: 500, cr: 1}
      Hyena riders: {count: 170, cr: 2}
      Sand giants: {count: 14, cr: 9}

war:
  battles:
    # Two fronts on the same day. Whoever is not in a `with` rests.
    The caravan:
      day: 0
      Wells: {with: [Spears, Outriders, Warden Idris]}
      Reavers: {with: [Gnolls, Queen Marrow]}
    The cisterns:
      day: 0
      Wells: {with: [Town militia, Sefa], terrain: slight}
      Reavers: {with: [Hyena riders, Old Tusk]}

    # If the water is lost, it has to be won back.
    The night raid:
      day: 4
      if: {The cisterns: Reavers}
      Wells: {with: [Outriders, Town militia, Sefa], plan: [4, 2, 0]}
      Reavers: {with: [Hyena riders, Old Tusk], terrain: slight}

    # The clans ride only with a winner, so they come only if this battle is fought.
    The white flats:
      day: 12
      if: {The caravan: Wells}
      worth: 2
      Wells: {joins: [Hill clans], with: [Spears, Hill clans]}
      Reavers: {with: [Gnolls, Hyena riders]}

    # A victory on the flats ends the invasion. Otherwise it all comes down to the walls.
    The gates of Tamrit:
      day: 30
      unless: {The white flats: Wells}
      decides: yes
      Wells: {terrain: minor, traits: [fortified]}
      Reavers: {joins: [Sand giants]}
