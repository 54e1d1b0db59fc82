# A token battle, by a fan's house rules for Warcraft d20.
# Save this as battle.yaml, change it, and then: warodds run battle.yaml
title: The old bridge
rules: tokens

armies:                          # exactly two
  Wardens:
    units:                       # or `roster: army.csv`, or just `score: 600`
      Spearmen: {count: 400, cr: 1}
      Levies: {count: 300, cr: 1/2}
    terrain: minor               # its own advantage: none, slight, minor or major
    plan: [0, 2, 0]              # your modifier, round by round; the last one goes on
    traits: [fortified]          # cowardly, fearless, fortified, cannot-retreat
    retreat_at: 2                # leaves the field at this many tokens
    general: {name: Isolde, tactics: 5, charisma: 3, leadership: yes}
    heroes:
      Wren:
        hp: 40
        withdraw_at: 10          # leave this out to fight until she falls
        hero_points: 1
        attacks:                 # in order of preference: spell, ranged, wand, melee, touch
          - {kind: spell, bonus: 8, supply: 20}
          - {kind: melee, bonus: 3}
      Hakon:
        hp: 65
        attacks: {kind: melee, bonus: 11}
        challenge: Skarn         # after a hit, he goes for the enemy general
        duel: {ac: 20, initiative: 1, to_hit: [11, 6], damage: 1d10+5, threat: 19}

  Raiders:
    units:
      Orcs: {count: 600, cr: 1}
      Trolls: {count: 20, cr: 5}
    scale: 1                     # multiplies every count
    general:
      name: Skarn
      tactics: 5
      charisma: 4
      hp: 90
      duel: {ac: 19, to_hit: [13, 8], damage: 1d12+6, multiplier: 3}

# For a whole war, take the # off these lines.
# war:
#   wins_needed: 2
#   battles:
#     The bridge: {}
#     The road: {days_before: 0, Wardens: {terrain: none, traits: []}}
#     The town: {days_before: 5, Wardens: {terrain: major, reinforcements: {Levies: 200}}}
