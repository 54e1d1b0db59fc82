# An adventure's last battle, and six things that the party can bring about before it. With none of
# them the town will probably fall. Tick off those that happened, or ask what each one is worth.
title: The stand at Millbrook
rules: tokens

armies:
  Millbrook:
    units:
      Militia: {count: 380, cr: 1/2}
      Town guard: {count: 160, cr: 1}
      Rangers: {count: 0, cr: 2}          # they come only if the party wins them over
    general: {name: Reeve Maud, tactics: 2, charisma: 3}
    heroes:
      Tamsin: {hp: 44, withdraw_at: 12, attacks: {kind: melee, bonus: 9}}
      Oswin:
        hp: 28
        withdraw_at: 10
        attacks: [{kind: spell, bonus: 7, supply: 12}, {kind: melee, bonus: 2}]
  Warband:
    units:
      Gnolls: {count: 420, cr: 1}
      Ogres: {count: 40, cr: 3}
    general: {name: Yarrak, tactics: 4, charisma: 2}
    heroes:
      Bonecaller: {hp: 36, attacks: {kind: spell, bonus: 7, supply: 14}}

events:
  Rangers won over: {Millbrook.units.Rangers: add 60}
  Ogres bought off: {Warband.units.Ogres: subtract 30}
  Palisade mended: {Millbrook.terrain: minor}
  Battle plans stolen: {Millbrook.plan: add 2}
  Bonecaller slain: {Warband.heroes.Bonecaller: null}
  Farmhands armed: {Millbrook.units.Militia: add 4}
