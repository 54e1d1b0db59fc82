# Two armies and no heroes, so it can be solved exactly. docs/balancing.md works through this one.
title: The river crossing
rules: tokens

armies:
  Marchers:
    units:
      Pikemen: {count: 600, cr: 1}
      Riders: {count: 100, cr: 2}
    terrain: slight                # they hold the far bank
    general: {name: Odalys, tactics: 5, charisma: 3}

  Orcs:
    units:
      Warriors: {count: 500, cr: 1}
      Wolves: {count: 120, cr: 1/2}
    traits: [fearless]
    general: {name: Grusk, tactics: 6, charisma: 2}
