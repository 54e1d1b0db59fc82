# A War Machine campaign. The March holds two crossings with one reserve between them, and help is
# five weeks away. Which crossing should the Household knights ride to?
#   warodds advise scenarios/five-rivers.yaml --for March --send "Household knights"
title: The war of five rivers
rules: war-machine
edition: classic

armies:
  March:
    forces:
      Bridge guard: {troops: 900, br: 78}
      Fen levy: {troops: 1400, br: 52}
      Household knights: {troops: 300, br: 128}
      Town watch: {troops: 400, br: 64}
      Royal relief: {troops: 1100, br: 92}

  Jarls:
    forces:
      Huscarls: {troops: 1300, br: 98}
      Longship crews: {troops: 1900, br: 66}
      Berserkers: {troops: 250, br: 135}
      Second fleet: {troops: 1500, br: 70}

war:
  battles:
    # Two fronts on the same day. A force that is not in a `with` rests.
    Aldbridge:
      day: 0
      March: {with: [Bridge guard, Household knights], situation: [holding, home-ground]}
      Jarls: {with: [Huscarls, Berserkers]}
    The fens:
      day: 0
      March: {with: [Fen levy], situation: [home-ground]}
      Jarls: {with: [Longship crews], situation: [marsh]}

    # Each front has its sequel, fought by troops who may still be tired.
    The burning of the ships:
      day: 3
      if: {The fens: March}
      March: {with: [Fen levy], situation: [camp-attack]}
      Jarls: {with: [Longship crews]}
    The abbey:
      day: 5
      if: {Aldbridge: Jarls}
      March: {with: [Household knights, Town watch], situation: [higher-ground, holding]}
      Jarls: {with: [Huscarls]}

    # By now some of the routed and the first of the wounded are back.
    Harrow field:
      day: 35
      worth: 2
      March: {joins: [Royal relief], with: [Royal relief, Bridge guard, Fen levy, Household knights]}
      Jarls: {joins: [Second fleet]}

    # The Jarls can reach the capital only by winning in the field.
    The walls of Marchgate:
      day: 60
      if: {Harrow field: Jarls}
      decides: yes
      March: {with: [Town watch, Bridge guard], situation: [walled-town]}
