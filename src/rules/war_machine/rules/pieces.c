/* How the pieces on the field are paired for a round. The book leaves these choices to the players,
 * and the steps here make them as a sensible player would. Ties go to whichever is listed first. */
#include "rules/war_machine/rules/battle.h"

#include <string.h>

#include "rules/war_machine/tell/tell.h"

/* A bit for each of a side's pieces, by its place in the list. */
typedef uint64_t piece_set;

typedef struct {
    const wo_deployment *deployment;
    wo_pieces *pieces;         /* for each army */
    piece_set free[WO_ARMIES]; /* those that have no opponent yet */
    wo_piece_pairs *pairs;
    bool first_round;
    wo_story *story;
} pairing;

void wo_take_the_field(const wo_deployment *deployment, wo_pieces pieces[WO_ARMIES]) {
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_side *side = &deployment->sides[army];
        wo_pieces *own = &pieces[army];
        own->count = 0;
        for (int force = 0; force < side->army->force_count; force++) {
            const wo_rated_force *rated = &side->forces[force];
            own->numbers_used[force] = 1;
            if (rated->troops > 0) {
                own->at[own->count++] = (wo_piece){.troops = rated->troops,
                                                   .force = (uint8_t)force,
                                                   .fatigue = (uint8_t)rated->combatant.fatigue};
            }
        }
    }
}

static piece_set all_of(const wo_pieces *pieces) {
    return ((piece_set)1 << pieces->count) - 1;
}

/* The place of the piece with the most troops, in a set that is not empty. */
static int largest_of(const wo_pieces *pieces, piece_set set) {
    int largest = __builtin_ctzll(set);
    int64_t most = 0;
    for (; set; set &= set - 1) {
        int place = __builtin_ctzll(set);
        largest = pieces->at[place].troops > most ? place : largest;
        most = WO_MAX(most, pieces->at[place].troops);
    }
    return largest;
}

static int64_t weight_of(const pairing *p, int army, int place) {
    const wo_piece *piece = &p->pieces[army].at[place];
    return wo_weight(p->deployment->sides[army].forces[piece->force].combatant.awards.garrison,
                     piece->troops);
}

/* The foe's force that a piece seeks out in this round, or WO_ANY_FOE. */
static int engaged_by(const pairing *p, int army, int place) {
    const wo_force *forces = p->deployment->sides[army].army->forces;
    return p->first_round ? forces[p->pieces[army].at[place].force].engages : WO_ANY_FOE;
}

/* Takes `troops` from the piece at `place`, as a new piece at `new_place` that is otherwise like
 * it. */
static void detach(wo_pieces *pieces, int place, int new_place, int64_t troops) {
    wo_piece *whole = &pieces->at[place];
    wo_piece *part = &pieces->at[new_place];
    memmove(part + 1, part, (size_t)(pieces->count++ - new_place) * sizeof *part);
    whole->number = WO_MAX(whole->number, 1);
    whole->troops -= troops;
    *part = *whole;
    part->troops = troops;
    part->number = ++pieces->numbers_used[whole->force];
}

/* ---- 1. Pair ---- */

static void add_pair(pairing *p, int army, int place, int foe_place) {
    uint8_t *pair = p->pairs->at[p->pairs->count++];
    pair[army] = (uint8_t)place;
    pair[wo_foe(army)] = (uint8_t)foe_place;
    p->free[army] &= ~((piece_set)1 << place);
    p->free[wo_foe(army)] &= ~((piece_set)1 << foe_place);
}

static piece_set pieces_of_force(const wo_pieces *pieces, int force) {
    piece_set set = 0;
    for (int place = 0; place < pieces->count; place++) {
        set |= (piece_set)(pieces->at[place].force == force) << place;
    }
    return set;
}

typedef struct {
    int br, army, place, target;
} chooser;

/* Lists the pieces that have `engages`, highest BR first. */
static int list_choosers(const pairing *p, chooser *choosers) {
    int count = 0;
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_rated_force *forces = p->deployment->sides[army].forces;
        for (int place = 0; place < p->pieces[army].count; place++) {
            chooser next = {forces[p->pieces[army].at[place].force].rating.br, army, place,
                            engaged_by(p, army, place)};
            if (next.target == WO_ANY_FOE) {
                continue;
            }
            int at = count++;
            for (; at > 0 && choosers[at - 1].br < next.br; at--) {
                choosers[at] = choosers[at - 1];
            }
            choosers[at] = next;
        }
    }
    return count;
}

static void pair_by_choice(pairing *p) {
    chooser choosers[WO_ARMIES * WO_MAX_FORCES];
    int count = list_choosers(p, choosers);
    for (const chooser *c = choosers; c < choosers + count; c++) {
        const wo_pieces *foes = &p->pieces[wo_foe(c->army)];
        piece_set targets = pieces_of_force(foes, c->target) & p->free[wo_foe(c->army)];
        if (targets && p->free[c->army] >> c->place & 1) {
            add_pair(p, c->army, c->place, largest_of(foes, targets));
        }
    }
}

static void pair_by_size(pairing *p) {
    while (p->free[0] && p->free[1]) {
        add_pair(p, 0, largest_of(&p->pieces[0], p->free[0]),
                 largest_of(&p->pieces[1], p->free[1]));
    }
}

/* ---- 2. Fall on ---- */

/* All who fight one piece of the side that has fewer. */
typedef struct {
    int count;
    int64_t weight;
} opponents;

enum { NOBODY = -1 };

/* The place of the enemy piece that a piece of `army` joins in against, or NOBODY. */
static int choose_target(const pairing *p, int army, int place, const opponents *against) {
    int foe = wo_foe(army);
    int64_t weight = weight_of(p, army, place);
    int best = NOBODY;
    for (int target = 0; target < p->pieces[foe].count; target++) {
        if (!wo_can_face(p->pieces[foe].at[target].troops, against[target].count + 1)) {
            continue;
        }
        if (p->pieces[foe].at[target].force == engaged_by(p, army, place)) {
            return target;
        }
        if (best == NOBODY ||
            wo_compare_ratios(weight_of(p, foe, target), against[target].weight + weight,
                              weight_of(p, foe, best), against[best].weight + weight) > 0) {
            best = target;
        }
    }
    return best;
}

/* `army` is the side that has pieces left over. Fills in whom each enemy piece then faces. */
static void fall_on(pairing *p, int army, opponents *against) {
    for (int pair = 0; pair < p->pairs->count; pair++) {
        const uint8_t *places = p->pairs->at[pair];
        against[places[wo_foe(army)]] = (opponents){1, weight_of(p, army, places[army])};
    }
    for (piece_set waiting = p->free[army]; waiting;) {
        int place = largest_of(&p->pieces[army], waiting);
        waiting &= ~((piece_set)1 << place);
        int target = choose_target(p, army, place, against);
        if (target != NOBODY) {
            add_pair(p, army, place, target);
            against[target].count++;
            against[target].weight += weight_of(p, army, place);
        }
    }
}

/* ---- 3. Divide ---- */

/* Gives the piece of `army` at `place` a part for each opponent after the first. */
static void divide(pairing *p, int army, int place, opponents against) {
    wo_pieces *pieces = &p->pieces[army];
    int64_t troops = pieces->at[place].troops;
    int parts = 0;
    for (int pair = 0; pair < p->pairs->count; pair++) {
        uint8_t *places = p->pairs->at[pair];
        if (places[army] > place) {
            places[army] = (uint8_t)(places[army] + against.count - 1);
        } else if (places[army] == place && parts++ > 0) {
            int64_t weight = weight_of(p, wo_foe(army), places[wo_foe(army)]);
            places[army] = (uint8_t)(place + parts - 1);
            detach(pieces, place, places[army],
                   wo_part_against(troops, against.count, weight, against.weight));
        }
    }
    if (p->story) {
        wo_tell_division(p->story, &p->deployment->sides[army], &pieces->at[place], parts);
    }
}

static void fall_on_and_divide(pairing *p, int army) {
    opponents against[WO_MAX_FORCES] = {{0}};
    const wo_pieces *foes = &p->pieces[wo_foe(army)];
    int count = foes->count;
    fall_on(p, army, against);
    for (int target = 0; target < count; target++) {
        if (against[target].count > 1) {
            int parts_ahead = foes->count - count;
            divide(p, wo_foe(army), target + parts_ahead, against[target]);
        }
    }
}

/* ---- The ruling `split: halves`, in place of steps 2 and 3 ---- */

/* The side with fewer pieces halves its largest until it has as many, before any are paired. */
static void split_in_halves(const wo_deployment *deployment, wo_pieces pieces[WO_ARMIES],
                            wo_story *story) {
    int army = pieces[1].count < pieces[0].count;
    wo_pieces *fewer = &pieces[army];
    while (fewer->count > 0 && fewer->count < pieces[wo_foe(army)].count) {
        int place = largest_of(fewer, all_of(fewer));
        if (!wo_can_face(fewer->at[place].troops, 2)) {
            return;
        }
        detach(fewer, place, place + 1, fewer->at[place].troops / 2);
        if (story) {
            wo_tell_division(story, &deployment->sides[army], &fewer->at[place], 2);
        }
    }
}

/* ---- All the steps ---- */

void wo_pair_pieces(const wo_deployment *deployment, wo_pieces pieces[WO_ARMIES], bool first_round,
                    wo_piece_pairs *pairs, wo_story *story) {
    bool in_halves = deployment->scenario->rulings.split_in_halves;
    if (in_halves) {
        split_in_halves(deployment, pieces, story);
    }
    pairing p = {deployment, pieces,      {all_of(&pieces[0]), all_of(&pieces[1])},
                 pairs,      first_round, story};
    pairs->count = 0;
    if (first_round) {
        pair_by_choice(&p);
    }
    pair_by_size(&p);
    int army = p.free[1] != 0; /* at most one side has any left over */
    if (p.free[army] && !in_halves) {
        fall_on_and_divide(&p, army);
    }
    for (piece_set left = p.free[army]; left && story; left &= left - 1) {
        wo_tell_sitting_out(story, &deployment->sides[army],
                            &pieces[army].at[__builtin_ctzll(left)]);
    }
}
