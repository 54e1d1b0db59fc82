title: A campaign with fatigue, mercy, wounded and reinforcements
rules: war-machine
edition: 4e
armies:
  Crown:
    leader: {name: Maud, level: 9, int: 1, wis: 1, cha: 3}
    victories: 2
    training: {weeks: 12, weeks_with_leader: 6, months_on_duty: 5}
    equipment: {quality: good, average_ac: 18}
    units:
      Captains: {count: 300, level: 4, tags: [officer]}
      Foot: {count: 6100, level: 2}
      Horse: {count: 3600, level: 2, tags: [mounted]}
    mercy: true
  Rebels:
    leader: {name: Wat, level: 8, int: 2, wis: 1, cha: 2}
    victories: 1
    training: {weeks: 10, weeks_with_leader: 10, months_on_duty: 4}
    equipment: {quality: average, second_weapon: true, average_ac: 14}
    units:
      Chiefs: {count: 270, level: 3, tags: [officer]}
      Spears: {count: 6700, level: 2}
      Bows: {count: 4330, level: 2, tags: [missile]}
war:
  battles:
    The bridge: {}
    The pursuit:
      days_before: 2
    The hills:
      days_before: 60
      Rebels: {modifier: 10, reinforcements: {Spears: 1500}}
    The road:
      days_before: 4
    The capital:
      days_before: 45
      Crown: {reinforcements: {Foot: 2500}}
game:
  version: 1
  answers:
    - combat 40
    - change Rebels.modifier=15
    - combat 55
    - [mercy no, days 1, days 1, days 3]
    - combat 60
    - combat 70
    - [mercy no, days 2, days 1, days 1]
    - change Crown.units.Foot.count=7000
    - combat 20
