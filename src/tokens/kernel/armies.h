/* Steps 3 to 7 of a round, and the aftermath. A battle that enters a round with an army in retreat
 * is making its parting roll. */
#ifndef WO_TOKENS_KERNEL_ARMIES_H
#define WO_TOKENS_KERNEL_ARMIES_H

#include "tokens/kernel/throws.h"

/* ---- Step 3: command ---- */

/* An army's places among the stocks of hp, which follow each other. */
typedef struct {
    int first, end;
} hp_places;

WO_INLINE hp_places hp_places_of(const wo_token_forces *forces, int army) {
    int in_first = __builtin_popcountll(forces->hp_places[0]);
    return army == 0 ? (hp_places){0, in_first} : (hp_places){in_first, forces->hp_count};
}

/* wo_count_fallen */
WO_INLINE lanes count_fallen(const int16_t *row, hp_places places) {
    lanes fallen = lanes_of(places.end - places.first);
    for (int place = places.first; place < places.end; place++) {
        fallen += get_stock(row, place) > 0;
    }
    return fallen;
}

WO_INLINE bool counts_new_falls(const wo_token_rulings *rulings) {
    return rulings->morale_by_round || rulings->morale_for_leaders;
}

static void note_fallen_before_round(const battles *b, int army) {
    hp_places places = hp_places_of(b->forces, army);
    for (int at = 0; at < b->rows; at += WO_LANES) {
        set(b->field.notes + at, WO_NOTE_FALLEN + army,
            count_fallen(b->field.fighting + at, places));
    }
}

/* Those who may come to command an army, in order. The last may be one who cannot fall. */
typedef struct {
    struct {
        lanes tactics, morale;
        int hp_place;
    } leaders[WO_MAX_CHARACTERS];
    int count;
} succession;

static void list_leaders(const wo_token_forces *forces, int army, succession *s) {
    const wo_cast *cast = &forces->scenario.cast;
    s->count = 0;
    for (int who = cast->first[army], hp = 0; who < cast->first[army + 1] && hp != WO_NO_STOCK;
         who++) {
        const wo_character *character = &cast->characters[who];
        if (character->can_lead) {
            s->leaders[s->count].tactics = lanes_of(character->tactics);
            s->leaders[s->count].morale = lanes_of(character->charisma + character->leadership);
            s->leaders[s->count++].hp_place = hp = forces->places[who].hp;
        }
    }
}

/* wo_commander. Adds his tactics to the army's note for its battle roll, and returns his charisma
 * and leadership. Where there is none, the army is routed. */
WO_INLINE lanes pass_command(const succession *s, int16_t *row, int16_t *notes, int army) {
    lanes roll = get(notes, WO_NOTE_ROLL + army);
    lanes morale = {0};
    lanes leaderless = lanes_of(-1);
    for (int i = 0; i < s->count; i++) {
        int hp = s->leaders[i].hp_place;
        lanes leads = hp == WO_NO_STOCK ? leaderless : leaderless & (get_stock(row, hp) > 0);
        roll += leads & s->leaders[i].tactics;
        morale |= leads & s->leaders[i].morale;
        leaderless &= ~leads;
    }
    set(notes, WO_NOTE_ROLL + army, roll);
    set(row, WO_ARMY_COLUMNS + army,
        get(row, WO_ARMY_COLUMNS + army) | (leaderless & WO_ROUTED << ENDING_SHIFT));
    return morale;
}

/* Notes all that an army's characters do to its morale: the part of wo_morale_modifier that is
 * theirs, and whether one has just fallen and so calls for the roll. */
static void note_command_and_morale(const battles *b, int army) {
    const wo_token_rulings *rulings = &b->forces->scenario.rulings;
    hp_places places = hp_places_of(b->forces, army);
    succession leaders;
    list_leaders(b->forces, army, &leaders);
    for (int at = 0; at < b->rows; at += WO_LANES) {
        int16_t *row = b->field.fighting + at;
        int16_t *notes = b->field.notes + at;
        lanes fallen = count_fallen(row, places);
        lanes just_fallen = fallen - get(notes, WO_NOTE_FALLEN + army);
        lanes counted =
            rulings->morale_by_round ? just_fallen : fallen - get_army(row, army).excused;
        set(notes, WO_NOTE_MORALE + army,
            pass_command(&leaders, row, notes, army) - WO_FALLEN_PENALTY * counted);
        set(notes, WO_NOTE_FALLEN + army, rulings->morale_for_leaders ? just_fallen : (lanes){0});
    }
}

/* ---- Steps 4 to 7 ---- */

/* What is the same for every battle in a round, spread across the lanes once. */
typedef struct {
    lanes roll_base[WO_ARMIES];   /* measured from one token's worth under the DC */
    lanes morale_base[WO_ARMIES]; /* measured from the DC */
    lanes retreat_at[WO_ARMIES];
    lanes retreat_penalty;
    lanes is_last; /* a mask */
    bool morale_by_round, worse_loses;
} round_terms;

/* Where nobody has hp the generals always command, so step 3 is skipped, and they count here. */
WO_INLINE round_terms terms_for(const wo_token_setup *setup, int round, bool anyone_has_hp) {
    const wo_token_scenario *scenario = &setup->forces->scenario;
    const wo_token_rulings *rulings = &scenario->rulings;
    round_terms terms;
    terms.retreat_penalty = lanes_of(rulings->retreat_penalty);
    terms.is_last = lanes_of(-(round >= rulings->max_rounds));
    terms.morale_by_round = rulings->morale_by_round;
    terms.worse_loses = rulings->worse_loses;
#pragma GCC unroll 2
    for (int army = 0; army < WO_ARMIES; army++) {
        const wo_character *general = wo_character_of(setup, scenario->cast.first[army]);
        int roll =
            wo_ground_modifier(setup, army, round, NULL) - rulings->battle_dc + WO_POINTS_PER_TOKEN;
        int morale =
            wo_traits_modifier(wo_stance_in(setup, army, round), NULL) - rulings->morale_dc;
        terms.roll_base[army] = lanes_of(roll + (anyone_has_hp ? 0 : general->tactics));
        terms.morale_base[army] =
            lanes_of(morale + (anyone_has_hp ? 0 : general->charisma + general->leadership));
        terms.retreat_at[army] = lanes_of(wo_retreat_at(setup, army, round));
    }
    return terms;
}

/* wo_battle_modifier and wo_tokens_taken, where `roll` has the die and the characters' part. */
WO_INLINE lanes tokens_taken(const round_terms *terms, const army_lanes armies[WO_ARMIES], int army,
                             lanes roll) {
    lanes foe_tokens = armies[wo_foe(army)].tokens;
    roll += terms->roll_base[army] + lanes_excess(armies[army].tokens, foe_tokens) -
            lanes_multiply_low(armies[army].ending, terms->retreat_penalty);
    lanes fifths = lanes_of(65536 / WO_POINTS_PER_TOKEN + 1); /* exact up to 16,383 */
    return lanes_min(lanes_multiply_high(lanes_max(roll, (lanes){0}), fifths), foe_tokens);
}

/* wo_morale_modifier, wo_morale_result and step 6, before the tokens `lost` are taken. */
WO_INLINE lanes ending_by_morale(const round_terms *terms, const army_lanes *state, int army,
                                 lanes lost, lanes must_roll, lanes roll) {
    lanes left = state->tokens - lost;
    roll += terms->morale_base[army] + left -
            (terms->morale_by_round ? state->tokens : state->starting_tokens);
    lanes failed = -((roll >> 15) + ((roll + (WO_ROUT_MARGIN - 1)) >> 15));
    lanes ordered = (left <= terms->retreat_at[army]) & WO_RETREATED;
    return lanes_max(must_roll & failed, ordered);
}

/* The `both_break` ruling, for the lanes in `ruled`. */
WO_INLINE void let_the_better_hold(army_lanes armies[WO_ARMIES], lanes ruled) {
    lanes both_broke = ruled & (lanes_min(armies[0].ending, armies[1].ending) > WO_HELD);
    lanes first_ahead =
        (armies[1].ending - armies[0].ending) * 16 + armies[0].tokens - armies[1].tokens;
    armies[0].ending &= ~(both_broke & (first_ahead > 0));
    armies[1].ending &= ~(both_broke & (first_ahead < 0));
}

/* Returns the lanes in which the battle goes on. */
WO_INLINE lanes clash(const round_terms *terms, int16_t *row, const int16_t *notes,
                      bool anyone_has_hp) {
    army_lanes armies[WO_ARMIES] = {get_army(row, 0), get_army(row, 1)};
    lanes cups[WO_ARMIES] = {get(notes, WO_NOTE_CUPS), get(notes, WO_NOTE_CUPS + 1)};
    lanes before = armies[0].ending | armies[1].ending;
    lanes lost[WO_ARMIES];
#pragma GCC unroll 2
    for (int army = 0; army < WO_ARMIES; army++) {
        lanes roll = lanes_roll(&cups[army], 20) +
                     (anyone_has_hp ? get(notes, WO_NOTE_ROLL + army) : (lanes){0});
        lost[wo_foe(army)] = tokens_taken(terms, armies, army, roll) &
                             (anyone_has_hp ? before < WO_ROUTED : lanes_of(-1));
    }
    lanes checked = (before == WO_HELD) &
                    (lanes_min(armies[0].tokens - lost[0], armies[1].tokens - lost[1]) > 0);
#pragma GCC unroll 2
    for (int army = 0; army < WO_ARMIES; army++) {
        army_lanes *state = &armies[army];
        lanes roll = lanes_roll(&cups[army], 20) +
                     (anyone_has_hp ? get(notes, WO_NOTE_MORALE + army) : (lanes){0});
        lanes must_roll =
            (lost[army] | (anyone_has_hp ? get(notes, WO_NOTE_FALLEN + army) : (lanes){0})) > 0;
        state->ending |=
            checked & ending_by_morale(terms, state, army, lost[army], must_roll, roll);
        state->tokens -= lost[army];
        state->ending |= (state->tokens == 0) & WO_DESTROYED;
    }
    if (terms->worse_loses) {
        let_the_better_hold(armies, checked);
    }
    set_army(row, 0, &armies[0]);
    set_army(row, 1, &armies[1]);
    lanes after = armies[0].ending | armies[1].ending;
    return checked & (after < WO_ROUTED) & (after > (terms->is_last ^ -1));
}

/* `anyone_has_hp` is a constant at each call, so a battle without hp pays nothing for them. */
WO_INLINE void armies_fight(const battles *b, bool anyone_has_hp) {
    throw_cups(into_notes(b, b->field.fighting, b->rows, WO_NOTE_CUPS),
               wo_label_of(WO_ARMIES_THROW, b->round, 0), WO_TWO_D20, WO_TWO_D20);
    round_terms terms = terms_for(b->setup, b->round, anyone_has_hp);
    for (int at = 0; at < b->rows; at += WO_LANES) {
        int16_t *notes = b->field.notes + at;
        set(notes, WO_NOTE_GOES_ON, clash(&terms, b->field.fighting + at, notes, anyone_has_hp));
    }
}

/* ---- Aftermath ---- */

/* wo_roll_to_recover */
WO_INLINE lanes roll_to_recover(lanes own, lanes foe) {
    lanes needed =
        lanes_select(own == WO_ROUTED, lanes_of(WO_ROUTED_RECOVERS), lanes_of(WO_USUALLY_RECOVERS));
    return lanes_select((own == WO_HELD) & (foe != WO_HELD), lanes_of(WO_WINNER_RECOVERS), needed);
}

/* Rolls a cup's dice for each army's lost tokens after the first `rolled`. Returns the lanes that
 * have more to roll. */
WO_INLINE lanes recover_tokens(const int16_t *row, int16_t *notes, int rolled) {
    army_lanes armies[WO_ARMIES] = {get_army(row, 0), get_army(row, 1)};
    lanes more = {0};
#pragma GCC unroll 2
    for (int army = 0; army < WO_ARMIES; army++) {
        lanes left = armies[army].starting_tokens - armies[army].tokens - (int16_t)rolled;
        lanes needed = roll_to_recover(armies[army].ending, armies[wo_foe(army)].ending);
        lanes cup = get(notes, WO_NOTE_CUPS + army);
        lanes unrecovered = rolled ? get(notes, WO_NOTE_UNRECOVERED + army) : (lanes){0};
#pragma GCC unroll 3
        for (int die = 0; die < WO_RECOVERIES_IN_A_CUP; die++) {
            unrecovered -= (lanes_draw(&cup, lanes_of(6)) < needed - 1) & (left > (int16_t)die);
        }
        set(notes, WO_NOTE_UNRECOVERED + army, unrecovered);
        more |= left > WO_RECOVERIES_IN_A_CUP;
    }
    return more;
}

/* The longest battles come first in `finished`, so each further throw is needed by fewer rows. */
static void roll_aftermath(const battles *b, int rows) {
    wo_label label = wo_label_of(WO_RECOVERY_THROW, 0, 0);
    for (int rolled = 0; rows > 0 && rolled < WO_MOST_TOKENS; rolled += WO_RECOVERIES_IN_A_CUP) {
        throw_cups(into_notes(b, b->field.finished, rows, WO_NOTE_CUPS), label, WO_THREE_D6,
                   WO_THREE_D6);
        int rows_with_more = 0;
        for (int at = 0; at < rows; at += WO_LANES) {
            lanes more = recover_tokens(b->field.finished + at, b->field.notes + at, rolled);
            rows_with_more =
                lanes_any(more & lanes_first(rows - at)) ? at + WO_LANES : rows_with_more;
        }
        rows = rows_with_more;
        label += WO_NEXT_THROW;
    }
}

#endif
