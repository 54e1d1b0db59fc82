/* The fast ways to the odds of a token battle: not fighting it twice, solving it, and the kernel.
 */
#ifndef WO_RULES_TOKENS_FAST_FAST_H
#define WO_RULES_TOKENS_FAST_FAST_H

#include "base/lanes/lane_limits.h"
#include "rules/tokens/tally.h"

/* ---- Fingerprints ----
 *
 * They take in what the rules add up, and not what was written, so that changes which cannot
 * matter, or which come to the same, are not fought again. */

/* Between them, these add all that bears on a battle's odds, except its starting tokens and what
 * each token costs. */
void wo_fingerprint_token_scenario(const wo_token_scenario *scenario, wo_fingerprint *print);
void wo_fingerprint_token_setup(const wo_token_setup *setup, wo_fingerprint *print);

/* ---- The exact solver, for a battle in which nobody attacks ---- */

/* As in wo_contest_ops. `data` is a wo_token_opening. */
bool wo_solve_token_battle(const void *data, uint64_t *counts);

/* ---- What the kernel has worked out beforehand ----
 *
 * All of a round's challenges are one fight, but those who are not linked by a challenge or by
 * defending cannot affect each other. So each linked group is fought by itself. */

/* One whom a fighter may have for his opponent. Fighters go by their numbers in their group. */
typedef struct {
    int fighter;
    int against;        /* the other party to the challenge: the fighter himself, or his ward */
    int challengers[2]; /* either one's challenge will do; usually they are the same */
    int first_blow;     /* among the group's blows: the first of the fighter's attacks on him */
} wo_opponent;

/* A die of damage is drawn from this half of its attack, after dice with this many ways. */
typedef struct {
    int16_t half, ways_before, sides;
} wo_damage_die;

typedef struct {
    int who, hp_slot;
    const wo_character *character;
    int target, ward;       /* whom he challenges and defends, or WO_NOBODY */
    wo_opponent *opponents; /* in the order that he would choose them */
    int opponent_count;
    uint64_t pursuers; /* a bit for each fighter who may deal him a parting attack */

    wo_attack_throw *throws; /* of one attack */
    int throw_count;
    wo_damage_die *dice; /* of all the rolls of a critical hit */
} wo_fighter;

typedef struct {
    wo_fighter *fighters; /* in listed order */
    int count;
    int blow_count;  /* one for each attack of a combat round, on each whom it may be aimed at */
    int most_throws; /* of any one attack */
} wo_duel_group;

typedef struct {
    const wo_token_scenario *scenario;
    wo_duel_group groups[WO_ALL_CHARACTERS / 2];
    int group_count;
} wo_token_tables;

/* NULL if there is no memory. */
const wo_token_tables *wo_make_token_tables(const wo_token_scenario *scenario, wo_arena *arena);

/* ---- The kernel's memory ----
 *
 * A few thousand battles, kept as columns of 16-bit numbers with a row for each battle. Within each
 * part, column c starts c * WO_FIELD_STRIDE numbers after the first. */

/* The gap between two columns takes what a packed store spills from either end, and keeps the
 * columns out of each other's cache sets. */
enum { WO_FIELD_ROWS = 8192, WO_FIELD_STRIDE = WO_FIELD_ROWS + 5 * WO_MOST_LANES };

/* The columns of `given`, for battles that do not all start alike, as in a war. Those from
 * WO_GIVEN_TOKENS to WO_GIVEN_UNRECOVERED have a column for each army. */
enum {
    WO_GIVEN_FIGHTS, /* in: 0 for a row that is to be left as it is */
    WO_GIVEN_TOKENS, /* in; not 0 */
    WO_GIVEN_STARTING_TOKENS = WO_GIVEN_TOKENS + WO_ARMIES,  /* in */
    WO_GIVEN_EXCUSED = WO_GIVEN_STARTING_TOKENS + WO_ARMIES, /* in */
    WO_GIVEN_ENDING = WO_GIVEN_EXCUSED + WO_ARMIES,          /* out */
    WO_GIVEN_UNRECOVERED = WO_GIVEN_ENDING + WO_ARMIES,      /* out */
    WO_GIVEN_RESOURCES = WO_GIVEN_UNRECOVERED + WO_ARMIES,   /* in and out: one for each resource */
};

/* The columns of `fighting` and `finished`. Those that may be the same in every row, or not wanted,
 * come first, so that moving a battle can leave them out. A column for both armies has the first's
 * value in its low byte, and the second's in its high one. */
enum {
    WO_EXCUSED,
    WO_STARTING_TOKENS,
    WO_ORIGIN,  /* the row that it started in */
    WO_OFFSETS, /* the low and high halves of its offset (base/labelled_dice.h) */
    WO_ARMY_STATES = WO_OFFSETS + 2,
    WO_RESOURCE_COLUMNS,
};

/* The columns of `duelling`: these, each fighter's hp, and then each one's turn. `settled` has all
 * but the turns. */
enum { WO_DUEL_BATTLE, WO_DUEL_OFFSETS, WO_FIGHTER_COLUMNS = WO_DUEL_OFFSETS + 2 };

/* The columns of `notes`, in which one pass over the rows leaves its results for the next. */
enum {
    WO_NOTE_HALVES,
    WO_NOTE_GOES_ON = WO_NOTE_HALVES + 2, /* a mask */
    WO_NOTE_NEXT_ATTACK,

    /* The tokens of the battles that have just finished, each in one or two of these. */
    WO_NOTE_TOKENS_AT_END,
    WO_NOTE_TOKENS_BEFORE_PARTING,
    WO_NOTE_TOKENS_AFTER_PARTING,

    /* By row of `finished`. The last three have a byte for each army. */
    WO_NOTE_CLOSING_HALVES,
    WO_NOTE_LAST_ROUND = WO_NOTE_CLOSING_HALVES + 2,
    WO_NOTE_END_INDEX,
    WO_NOTE_FELL, /* this and the next two have a bit for each of some characters */
    WO_NOTE_DIED,
    WO_NOTE_WITHDREW,
    WO_NOTE_UNRECOVERED,
    WO_NOTE_TO_ROLL,
    WO_NOTE_BEST_LOSS, /* the highest d6 that does not recover a token */

    WO_NOTE_SUPPLY_HALVES,
    WO_NOTE_HERO_AC = WO_NOTE_SUPPLY_HALVES + 2,
    WO_NOTE_BONUS = WO_NOTE_HERO_AC + WO_ARMIES, /* the heroes' part of the battle roll */
    WO_NOTE_FALLEN = WO_NOTE_BONUS + WO_ARMIES,  /* before the round, for both armies */
    WO_NOTE_CHARACTERS,                          /* the bonus of each who may challenge */
};

typedef struct {
    const wo_token_tables *tables;
    int16_t *given;
    int16_t *fighting, *finished; /* battles */
    int16_t *duelling, *settled;  /* the duels of one round */
    int16_t *notes;
    int16_t *blows; /* the rolls of one combat round, in columns of wo_rows_of_blows */
} wo_battlefield;

/* A multiple of WO_CACHE_LINE. */
size_t wo_battlefield_size(const wo_token_tables *tables);
wo_battlefield wo_battlefield_in(const wo_token_tables *tables, void *scratch);

static inline int16_t *wo_given_column(const wo_battlefield *field, int column) {
    return field->given + column * WO_FIELD_STRIDE;
}

/* How many of `count` battles from number `first` the kernel can take at once. They must also be in
 * one block of dice. */
static inline int wo_field_rows(uint64_t first, size_t count) {
    return (int)WO_MIN(WO_MIN(count, WO_FIELD_ROWS), WO_DICE_BLOCK - first % WO_DICE_BLOCK);
}

/* How many duels have their attacks rolled at once: few enough to stay in the nearest cache. */
int wo_rows_of_blows(const wo_duel_group *group);

/* The kernel, for one instruction set. */
typedef struct {
    /* Fights and counts a batch, of any size. Neither army is overrun. */
    void (*fight_batch)(const wo_token_opening *opening, const wo_token_tables *tables,
                        const wo_batch *batch);

    /* Fights the battles in `given`, whose row i has the dice of battle `first` + i. `key` is from
     * wo_dice_key, and `rows` is at most wo_field_rows. */
    void (*fight_given)(const wo_token_setup *setup, const wo_battlefield *field, uint64_t key,
                        uint64_t first, int rows);
} wo_token_kernel;

WO_DECLARE_KERNELS(wo_token_kernel, wo_token_kernel);

/* NULL for the reference. */
const wo_token_kernel *wo_token_kernel_for(wo_kernel kernel);

#endif
