/* Every limit on input. docs/scenarios.md lists them for users. */
#ifndef WO_BASE_LIMITS_H
#define WO_BASE_LIMITS_H

#include <stdint.h>

enum {
    WO_MAX_SCENARIO_BYTES = 4 << 20,
    WO_MAX_GAME_BYTES = 256 << 20, /* a saved game, with the files inside it */
    WO_MAX_GAME_MOVES = 100000,
    WO_MAX_DEPTH = 32,
    WO_MAX_CSV_BYTES = 256 << 20,
    WO_MAX_UNITS = 100000,
    WO_MAX_CHARACTERS = 32, /* in one army */
    WO_MAX_CR = 1000,
    WO_MAX_MODIFIER = 1000,
    WO_MAX_HP = 30000,   /* also of supplies, hero points and one blow: all fit 16-bit lanes */
    WO_MAX_ATTACKS = 16, /* in a character's `attacks`, and in his `to_hit` */
    WO_MAX_DAMAGE_DICE = 100,
    WO_MAX_SIDES = 1000,
    WO_MAX_MULTIPLIER = 10,
    WO_MAX_LEVEL = 1000,
    WO_MAX_RATING = 10000, /* also of victories, routs, weeks, months and speed */
    WO_MAX_TACTIC_WEIGHT = 1000000,
    WO_MAX_DAYS = 1000000,
    WO_MAX_VARIED = 20, /* PATHs in a sweep */
    WO_MAX_ROUNDS = 10000,
    WO_MAX_WAR_BATTLES = 100,
    WO_MAX_VARIANTS = 100,
    WO_MAX_EVENTS = 12,
    WO_MAX_CHANGES = 1000, /* in a variant or an event; also of expectations */
    WO_MAX_SWEEP_POINTS = 1000000,
    WO_MAX_SEND_PLANS = 1000, /* ways to place those whom advice sends */
    WO_MAX_THREADS = 1024,
};

#define WO_MAX_TROOPS INT64_C(1000000000000)
#define WO_MAX_BATTLES INT64_C(1000000000000000)

#endif
