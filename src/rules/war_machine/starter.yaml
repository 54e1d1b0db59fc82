# A War Machine battle. Save this as battle.yaml, change it, and then: warodds run battle.yaml
title: The border tower
rules: war-machine
edition: 4e                      # or classic

armies:                          # exactly two
  Garrison:
    leader: {name: Isolde, level: 8, int: 1, wis: 2, cha: 3}    # ability bonuses
    victories: 2                 # in the last ten years
    routs: 0
    training: {weeks: 12, weeks_with_leader: 8, months_on_duty: 6}
    equipment: {quality: good, second_weapon: yes, average_ac: 16}
    units:                       # or `roster: army.csv`
      # Tags: officer, elite, mounted, missile, long-range, magic, spells, flying, fast
      Sergeants: {count: 10, level: 4, tags: [officer]}
      Spearmen: {count: 220, level: 2}
      Archers: {count: 90, level: 2, tags: [long-range]}
    situation: [home-ground, holding]
    modifier: 0                  # anything else that you award
    tactic: trap                 # overrun, attack, envelop, trap, hold, withdraw
    mercy: yes

  Raiders:
    troops: 600                  # if you have the rating already, give just bfr or br
    br: 96                       # or `quick: {leader_level: 7, hit_dice: 1+1, damage: 8}`
    fatigue: moderate            # none, moderate or serious
    tactic: {attack: 2, envelop: 1}    # drawn anew each battle, with these weights

# For allies, put each force under a side's `forces:`. For a siege, add `stronghold` to the
# defender's situation, and take the # off this line.
# siege: {weeks: 6, food_weeks: 4}

# For a whole war, take the # off these lines.
# war:
#   battles:
#     The tower: {}
#     The pursuit: {days_before: 1, Garrison: {situation: [], tactic: attack}}
#     The ford: {days_before: 40, Raiders: {reinforcements: 200}}
