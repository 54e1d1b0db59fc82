/* Duels in the vector kernel (kernel.h).
 *
 * The battles in which a group of fighters has a duel are copied to `duelling`, and roll initiative
 * there. An attack's dice do not depend on when it is made, so each combat round rolls every attack
 * first, and then goes through the turns. */
#ifndef WO_RULES_TOKENS_FAST_DUELS_H
#define WO_RULES_TOKENS_FAST_DUELS_H

#include "rules/tokens/fast/kernel.h"

/* ---- Groups of fighters ----
 *
 * All of a round's challenges are one fight, but those who are not linked by challenging or
 * defending cannot affect each other. So each linked group is fought by itself. Fighters go by
 * their numbers in their group, which are in listed order, and a set has a bit for each. */

/* One whom a fighter may have for his opponent, because of a challenge by either of them. */
typedef struct {
    int fighter;
    bool is_target; /* the fighter may challenge him */
    int challenges; /* he may challenge this one, the fighter or his ward; or WO_NOBODY */

    /* In the workspace: whether there is such a challenge, and then each attack's damage to him. */
    int column;

    /* From a row of `duelling` to the margin (below) of the opponent, and of the other
     * party to the challenge. */
    ptrdiff_t margin_at, party_at;
} wo_opponent;

/* Who must be in the fight for the challenge to be live, besides the opponent. */
static inline int wo_other_party(int fighter, const wo_opponent *opponent) {
    return opponent->is_target ? fighter : opponent->challenges;
}

typedef struct {
    int who, hp_slot;
    const wo_character *character;
    int *targets; /* in the order that he seeks them */
    int target_count;
    uint64_t wards;

    wo_opponent *opponents; /* in the order that he would choose them; only in a small group */
    int opponent_count;

    wo_damage_half (*throws)[2]; /* of one attack */
    int throw_count;
    int *sides; /* of each die of a critical hit */

    /* In a large group: his attacks' place among the group's. It may have some spare. */
    int first_attack, attack_room;
} wo_fighter;

/* A small group's turns are taken in lanes. That work grows with the square of its size, so a large
 * group has only its dice rolled in lanes. Which a group counts as depends on the vectors' width.
 */
typedef struct {
    wo_fighter *fighters;
    int count;
    bool any_withdraws;
    int turn_cost;        /* vector instructions for one turn in lanes, roughly */
    int opponent_columns; /* of a small group */
    int attack_count;     /* of a large one */
} wo_duel_group;

enum { WO_SMALL_TURN_COST = 48 }; /* at most, for each lane */

static inline bool wo_is_small(const wo_duel_group *group, int width) {
    return group->turn_cost <= WO_SMALL_TURN_COST * width;
}

struct wo_token_tables {
    const wo_token_scenario *scenario;
    wo_duel_group groups[WO_ALL_CHARACTERS / 2];
    int group_count;
};

/* ---- Memory ---- */

/* Of `duelling` and `settled`, which hold a round's duels. The offsets come first, and up to three
 * columns for each fighter last. */
enum { WO_DUEL_BATTLE = WO_OFFSETS + 2, WO_FIGHTER_COLUMNS };

/* A fighter's columns.
 *
 * His *margin* is his hp less 1, so that its sign bit is set once he falls. It is also set if he
 * flees, or was never in the fight.
 *
 * His *part* has his turn in the high byte, and his target or NO_TARGET in the low one. It is
 * ABSENT if he was never in the fight.
 *
 * His *stay* is 2 for each turn that he has been in the fight, and 1 more if he then fled. It is
 * kept only in a small group where somebody may flee. */
enum { NO_TARGET = 255, ONE_TURN = 256, ABSENT = -1 };

WO_INLINE int margin_column(int fighter) {
    return WO_FIGHTER_COLUMNS + fighter;
}

WO_INLINE int part_column(const wo_duel_group *group, int fighter) {
    return WO_FIGHTER_COLUMNS + group->count + fighter;
}

WO_INLINE int stay_column(const wo_duel_group *group, int fighter) {
    return WO_FIGHTER_COLUMNS + 2 * group->count + fighter;
}

/* How many of a small group's duels fight a combat round together: few enough that its workspace
 * stays in the nearest cache. */
static inline int wo_small_duel_rows(const wo_duel_group *group) {
    enum { USUAL_CELLS = 16 * 1024, FEWEST_VECTORS = 5 };
    int vectors = USUAL_CELLS / (group->opponent_columns + 3 * group->count + 2) / WO_MOST_LANES;
    return WO_MAX(vectors | 1, FEWEST_VECTORS) * WO_MOST_LANES;
}

/* The workspace of a large group has this many duels, and then the rolls of their attacks. */
enum { WO_LARGE_DUEL_ROWS = 5 * WO_MOST_LANES };

typedef struct {
    uint64_t live; /* those whose challenges are live */
    int turn_count;
    int row; /* in `duelling` */
    struct {
        uint64_t challengers; /* against him */
        uint64_t foes;        /* against him or a ward; none once he is out of the fight */
        int margin, target;
        int acting; /* not his own: who has the turn of this number */
    } fighters[];
} wo_large_duel;

static inline size_t wo_large_duel_size(const wo_duel_group *group) {
    return sizeof(wo_large_duel) + (size_t)group->count * sizeof((wo_large_duel *)0)->fighters[0];
}

/* For each duel, the highest AC that the attack hits, and hits critically; and what each deals. */
typedef struct {
    int16_t reach[WO_LARGE_DUEL_ROWS], critical_reach[WO_LARGE_DUEL_ROWS];
    int16_t damage[WO_LARGE_DUEL_ROWS], critical_damage[WO_LARGE_DUEL_ROWS];
} wo_rolled_attacks;

/* ---- Rolling an attack ---- */

/* One attack, before its victim is known. */
typedef struct {
    lanes natural;
    lanes confirmation;            /* 0 unless the natural roll is a threat */
    lanes damage, critical_damage; /* the second is what a critical hit adds */
} attack_lanes;

/* Most weapons have one or two dice that fit the first throw, and so have few sides, and no roll of
 * them is under 1. Those get loops of their own, in which these are constants. */
typedef struct {
    int dice, multiplier; /* both are 0 for any other weapon */
} weapon_shape;

#define FOR_SHAPE(fighter, function, ...)                                                          \
    (has_shape(fighter, 1, 2)   ? function((weapon_shape){1, 2}, __VA_ARGS__)                      \
     : has_shape(fighter, 1, 3) ? function((weapon_shape){1, 3}, __VA_ARGS__)                      \
     : has_shape(fighter, 2, 2) ? function((weapon_shape){2, 2}, __VA_ARGS__)                      \
                                : function((weapon_shape){0, 0}, __VA_ARGS__))

WO_INLINE bool has_shape(const wo_fighter *fighter, int dice, int multiplier) {
    const wo_duel_sheet *sheet = &fighter->character->duel;
    return sheet->damage.dice == dice && sheet->multiplier == multiplier &&
           fighter->throw_count == 1 && sheet->damage.bonus + dice >= 1;
}

/* What one of a fighter's attacks needs, spread across the lanes once. */
typedef struct {
    fairness fair[2];
    lanes highest_plain; /* the highest natural roll that is no threat */
    lanes least;         /* a damage roll of all 1s */
    lanes sides[2];      /* of the first two dice */
    throw_source throws;
    const wo_fighter *fighter;
} attack_terms;

WO_INLINE attack_terms terms_of(const wo_fighter *fighter, uint64_t block_key,
                                wo_duel_attack which) {
    const wo_duel_sheet *sheet = &fighter->character->duel;
    return (attack_terms){
        {fair_for(fighter->throws[0][0].ways), fair_for(fighter->throws[0][1].ways)},
        lanes_of(sheet->threat - 2),
        lanes_of(sheet->damage.bonus + sheet->damage.dice),
        {lanes_of(fighter->sides[0]), lanes_of(fighter->sides[sheet->damage.dice > 1])},
        source_for(block_key, wo_attack_label(which)),
        fighter};
}

WO_INLINE lanes roll_usual_damage(const attack_terms *terms, lanes half, int dice, int rolls) {
    lanes sum = terms->least * (int16_t)rolls;
#pragma GCC unroll 2
    for (int die = 0; die < dice * rolls; die++) {
        sum += lanes_draw_small(&half, terms->sides[die % dice]);
    }
    return sum;
}

/* The damage rolls that one half of each throw gives. */
typedef struct {
    lanes total, roll;
    int next_die, roll_end;
} damage_rolls;

WO_INLINE void draw_damage(const attack_terms *terms, lanes half, int end, damage_rolls *r) {
    while (r->next_die < end) {
        r->roll += lanes_draw(&half, lanes_of(terms->fighter->sides[r->next_die++]));
        if (r->next_die == r->roll_end) {
            r->total += lanes_max(r->roll, lanes_of(1));
            r->roll = terms->least;
            r->roll_end += terms->fighter->character->duel.damage.dice;
        }
    }
}

/* wo_roll_damage */
WO_INLINE void roll_any_damage(const attack_terms *terms, const int16_t *row, lane_throw thrown,
                               lanes threatens, attack_lanes *attack) {
    const wo_fighter *fighter = terms->fighter;
    int dice = fighter->character->duel.damage.dice;
    damage_rolls first = {{0}, terms->least, 0, dice};
    damage_rolls others = {{0}, terms->least, dice, 2 * dice};
    for (int i = 0; i < fighter->throw_count; i++) {
        const wo_damage_half *halves = fighter->throws[i];
        if (i > 0) {
            throw_source throws = source_for(terms->throws.block_key,
                                             terms->throws.label + (wo_label)i * WO_NEXT_THROW);
            thrown = first_try(throws.stream, get_offsets(row));
            if (WO_RARELY(lanes_any(
                    shortfall_of(thrown.halves[0], fair_for(halves[0].ways)) |
                    (shortfall_of(thrown.halves[1], fair_for(halves[1].ways)) & threatens)))) {
                thrown = mend_halves(&throws, row, halves[0].ways, halves[1].ways);
            }
        }
        draw_damage(terms, thrown.halves[0], halves[0].end, &first);
        draw_damage(terms, thrown.halves[1], halves[1].end, &others);
    }
    attack->damage = first.total;
    attack->critical_damage = others.total;
}

WO_INLINE lanes is_threat(const attack_terms *terms, lanes first_half) {
    return lanes_draw_sum(&first_half, 20, 1) > terms->highest_plain;
}

/* The second half matters only after a threat. */
WO_INLINE lane_throw throw_for_attack(const attack_terms *terms, const int16_t *row) {
    lane_throw thrown = first_try(terms->throws.stream, get_offsets(row));
    fairness second = {terms->fair[1].ways,
                       terms->fair[1].threshold & is_threat(terms, thrown.halves[0])};
    if (WO_RARELY(lanes_any(unfairness(thrown, terms->fair[0], second)))) {
        throw_source throws = terms->throws;
        thrown = mend_halves(&throws, row, terms->fighter->throws[0][0].ways,
                             terms->fighter->throws[0][1].ways);
    }
    return thrown;
}

WO_INLINE attack_lanes roll_attack(const attack_terms *terms, weapon_shape shape,
                                   const int16_t *row) {
    lane_throw thrown = throw_for_attack(terms, row);
    lanes threatens = is_threat(terms, thrown.halves[0]);
    attack_lanes attack = {.natural = lanes_draw_sum(&thrown.halves[0], 20, 1),
                           .confirmation = lanes_draw_sum(&thrown.halves[1], 20, 1) & threatens};
    if (shape.dice) {
        attack.damage = roll_usual_damage(terms, thrown.halves[0], shape.dice, 1);
        attack.critical_damage =
            roll_usual_damage(terms, thrown.halves[1], shape.dice, shape.multiplier - 1);
    } else {
        roll_any_damage(terms, row, thrown, threatens, &attack);
    }
    return attack;
}

/* wo_roll_to_hit */
WO_INLINE lanes highest_miss(const wo_fighter *attacker, int number, const wo_fighter *victim) {
    return lanes_of(wo_roll_to_hit(victim->character->duel.ac,
                                   attacker->character->duel.to_hit.values[number]) -
                    2);
}

WO_INLINE lanes damage_dealt(attack_lanes attack, lanes miss) {
    return (attack.damage + (attack.critical_damage & (attack.confirmation > miss))) &
           (attack.natural > miss);
}

WO_INLINE attack_terms parting_terms(const battles *b, const wo_fighter *pursuer,
                                     const wo_fighter *fugitive) {
    return terms_of(pursuer, b->block_key,
                    (wo_duel_attack){b->round, 0, pursuer->who, 0, fugitive->who});
}

/* ---- large_duel_kernel.c ---- */

#define fight_large_duels WO_THIS_KERNEL(wo_fight_large_duels)

/* Fights the first `duels` of `duelling` to their end, and puts the hp back in `fighting`. */
void fight_large_duels(const battles *b, const wo_duel_group *group, int duels);

#endif
