/* How the pieces on the field are split and paired for a round. The book leaves these choices to
 * the players; docs/war-machine.md says how they are made here. */
#include "rules/war_machine/rules/battle.h"

#include <string.h>

#include "rules/war_machine/tell/tell.h"

enum { FEWEST_TO_SPLIT = 20 };

/* A bit for each of a side's pieces. */
typedef uint64_t piece_set;

static piece_set all_of(const wo_pieces *pieces) {
    return ((piece_set)1 << pieces->count) - 1;
}

/* Higher for a larger piece and, among equals, for the first listed. Comparing these takes no
 * branch that the dice could make hard to predict. */
static uint64_t precedence_of(const wo_pieces *pieces, int place) {
    return (uint64_t)pieces->at[place].troops * WO_MAX_FORCES +
           (uint64_t)(WO_MAX_FORCES - 1 - place);
}

static int place_of(uint64_t precedence) {
    return WO_MAX_FORCES - 1 - (int)(precedence % WO_MAX_FORCES);
}

/* The set is not empty. */
static int largest_of(const wo_pieces *pieces, piece_set set) {
    uint64_t highest = 0;
    for (; set; set &= set - 1) {
        uint64_t precedence = precedence_of(pieces, __builtin_ctzll(set));
        highest = WO_MAX(highest, precedence);
    }
    return place_of(highest);
}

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

/* ---- Splitting ---- */

static void tell_split(wo_story *story, const wo_side *side, const wo_piece halves[2]) {
    WO_TELL_LINE(story, 1,
                 "Split of %s troops: ", wo_grouped(halves[0].troops + halves[1].troops).text);
    for (int half = 0; half < 2; half++) {
        wo_tell_piece(story, side, &halves[half]);
        WO_TELL_MORE(story, " with %s%s", wo_grouped(halves[half].troops).text,
                     half == 0 ? ", and " : ".");
    }
}

/* The larger half keeps its place, and the other follows it. */
static void split(wo_pieces *pieces, int place) {
    wo_piece *halves = &pieces->at[place];
    memmove(halves + 1, halves, (size_t)(pieces->count++ - place) * sizeof *halves);
    halves[1].troops = halves[0].troops / 2;
    halves[0].troops -= halves[1].troops;
    halves[0].number = WO_MAX(halves[0].number, 1);
    halves[1].number = ++pieces->numbers_used[halves[0].force];
}

void wo_split_pieces(const wo_deployment *deployment, wo_pieces pieces[WO_ARMIES],
                     wo_story *story) {
    int army = pieces[1].count < pieces[0].count;
    wo_pieces *fewer = &pieces[army];
    while (fewer->count > 0 && fewer->count < pieces[wo_foe(army)].count) {
        int place = largest_of(fewer, all_of(fewer));
        if (fewer->at[place].troops < FEWEST_TO_SPLIT) {
            return;
        }
        split(fewer, place);
        if (story) {
            tell_split(story, &deployment->sides[army], &fewer->at[place]);
        }
    }
}

/* ---- Pairing ---- */

typedef struct {
    const wo_deployment *deployment;
    const wo_pieces *pieces;
    piece_set free[WO_ARMIES];
    wo_piece_pairs *pairs;
} pairing;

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

/* Lists the pieces that have `engages`: highest BR first, and ties in file order. */
static int list_choosers(const pairing *p, chooser *choosers) {
    int count = 0;
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_side *side = &p->deployment->sides[army];
        for (int place = 0; place < p->pieces[army].count; place++) {
            int force = p->pieces[army].at[place].force;
            chooser next = {side->forces[force].rating.br, army, place,
                            side->army->forces[force].engages};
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

/* Lists the precedences of a set, highest first. */
static int list_by_size(const wo_pieces *pieces, piece_set set, uint64_t *sorted) {
    int count = 0;
    for (; set; set &= set - 1) {
        uint64_t sinking = precedence_of(pieces, __builtin_ctzll(set));
        for (int at = 0; at < count; at++) {
            uint64_t other = sorted[at];
            sorted[at] = WO_MAX(other, sinking);
            sinking = WO_MIN(other, sinking);
        }
        sorted[count++] = sinking;
    }
    return count;
}

static void pair_by_size(pairing *p) {
    uint64_t sorted[WO_ARMIES][WO_MAX_FORCES];
    int first_count = list_by_size(&p->pieces[0], p->free[0], sorted[0]);
    int second_count = list_by_size(&p->pieces[1], p->free[1], sorted[1]);
    for (int i = 0; i < first_count && i < second_count; i++) {
        add_pair(p, 0, place_of(sorted[0][i]), place_of(sorted[1][i]));
    }
}

static void tell_left_over(wo_story *story, const pairing *p) {
    for (int army = 0; army < WO_ARMIES; army++) {
        for (piece_set set = p->free[army]; set; set &= set - 1) {
            WO_TELL_LINE(story, 1, "Without a foe this round: ");
            wo_tell_piece(story, &p->deployment->sides[army],
                          &p->pieces[army].at[__builtin_ctzll(set)]);
            WO_TELL_MORE(story, ".");
        }
    }
}

void wo_pair_pieces(const wo_deployment *deployment, const wo_pieces pieces[WO_ARMIES],
                    bool first_round, wo_piece_pairs *pairs, wo_story *story) {
    pairing p = {deployment, pieces, {all_of(&pieces[0]), all_of(&pieces[1])}, pairs};
    pairs->count = 0;
    if (first_round) {
        pair_by_choice(&p);
    }
    pair_by_size(&p);
    if (story) {
        tell_left_over(story, &p);
    }
}
