/* Step 2 of a round: challenges and duels.
 *
 * The battles that have a duel are drawn off into columns of their own. Initiative differs from
 * lane to lane, so on each turn every lane looks up the sheet of whoever's turn it is there. After
 * each combat round, the duels that are over go back to their battles and the rest close ranks.
 */
#ifndef WO_TOKENS_KERNEL_DUELS_H
#define WO_TOKENS_KERNEL_DUELS_H

#include "tokens/kernel/columns.h"

/* The turn of a fighter who is not in the fight. */
enum { OUT = -1 };

WO_INLINE int fighter_column(int fighter, int what) {
    return WO_SHARED_COLUMNS + fighter * WO_FIGHTER_COLUMNS + what;
}

WO_INLINE lanes get_fighter(const int16_t *row, int fighter, int what) {
    return get(row, fighter_column(fighter, what));
}

WO_INLINE void set_fighter(int16_t *row, int fighter, int what, lanes value) {
    set(row, fighter_column(fighter, what), value);
}

WO_INLINE int hp_place(const wo_token_forces *forces, int fighter) {
    return forces->places[forces->fighters->characters[fighter]].hp;
}

/* ---- Into the duel ---- */

WO_INLINE lanes is_active(const wo_token_forces *forces, const int16_t *battle, int fighter) {
    return get_stock(battle, hp_place(forces, fighter)) > forces->fighters->withdraw_at[fighter];
}

/* Replaces each challenger's note with whether he challenges. Returns the lanes where any does. */
WO_INLINE lanes issue_challenges(const wo_token_forces *forces, const int16_t *battle,
                                 int16_t *notes) {
    const wo_fighters *fighters = forces->fighters;
    lanes any = {0};
    for (int i = 0; i < fighters->challenger_count; i++) {
        int fighter = fighters->challengers[i];
        int army_bonus =
            WO_NOTE_ROLL + forces->scenario.cast.characters[fighters->characters[fighter]].army;
        lanes bonus = get(notes, WO_NOTE_FIGHTERS + fighter);
        lanes issues = (bonus > 0) & is_active(forces, battle, fighter) &
                       is_active(forces, battle, fighters->target[fighter]);
        set(notes, army_bonus, get(notes, army_bonus) - (bonus & issues));
        set(notes, WO_NOTE_FIGHTERS + fighter, issues);
        any |= issues;
    }
    return any;
}

/* Returns how many duels there are. */
static int draw_off_duels(const wo_token_forces *forces, const wo_battlefield *field, int rows) {
    const wo_fighters *fighters = forces->fighters;
    int duels = 0;
    for (int at = 0; at < rows; at += WO_LANES) {
        const int16_t *battle = field->fighting + at;
        int16_t *to = field->duelling + duels;
        packing chosen = lanes_packing(issue_challenges(forces, battle, field->notes + at));
        if (chosen.count == 0) {
            continue;
        }
        pack_columns(to, battle, WO_ORIGIN, chosen);
        lanes_pack(to + WO_ORIGIN * WO_FIELD_STRIDE, lanes_numbered() + (int16_t)at, chosen);
        for (int fighter = 0; fighter < fighters->count; fighter++) {
            lanes_pack(to + fighter_column(fighter, WO_FIGHTER_HP) * WO_FIELD_STRIDE,
                       get_stock(battle, hp_place(forces, fighter)), chosen);
            bool may_challenge = fighters->target[fighter] != WO_NOBODY;
            lanes_pack(to + fighter_column(fighter, WO_FIGHTER_CHALLENGES) * WO_FIELD_STRIDE,
                       may_challenge ? get(field->notes + at, WO_NOTE_FIGHTERS + fighter)
                                     : (lanes){0},
                       chosen);
        }
        duels += chosen.count;
    }
    return duels;
}

static void gather_fighters(const wo_fighters *fighters, const int16_t *row, lanes *in_fight) {
    lanes targeted[WO_ALL_CHARACTERS];
    memset(targeted, 0, (size_t)fighters->count * sizeof *targeted);
    for (int i = 0; i < fighters->challenger_count; i++) {
        int challenger = fighters->challengers[i];
        targeted[fighters->target[challenger]] |=
            get_fighter(row, challenger, WO_FIGHTER_CHALLENGES);
    }
    for (int fighter = 0; fighter < fighters->count; fighter++) {
        in_fight[fighter] = targeted[fighter] | get_fighter(row, fighter, WO_FIGHTER_CHALLENGES);
        if (fighters->ward[fighter] != WO_NOBODY) {
            in_fight[fighter] |=
                targeted[fighters->ward[fighter]] &
                (get_fighter(row, fighter, WO_FIGHTER_HP) > fighters->withdraw_at[fighter]);
        }
    }
}

/* Gives each fighter his turn: the number of those in the fight who go before him. */
static void roll_initiative(const wo_token_forces *forces, int16_t *row, lanes present) {
    const wo_fighters *fighters = forces->fighters;
    lanes in_fight[WO_ALL_CHARACTERS];
    lanes totals[WO_ALL_CHARACTERS];
    lanes lots[WO_ALL_CHARACTERS];
    lanes turns[WO_ALL_CHARACTERS];
    gather_fighters(fighters, row, in_fight);
    lane_dice dice = get_dice(row);
    for (int fighter = 0; fighter < fighters->count; fighter++) {
        int modifier = fighters->initiative[fighter];
        lane_throw thrown = lanes_throw(&dice, present, cup_for(20), cup_for(fighter + 1));
        totals[fighter] = lanes_roll(&thrown.cups[0], 20) + (int16_t)modifier;
        lots[fighter] = lanes_draw(&thrown.cups[1], lanes_of(fighter + 1));
        turns[fighter] = (lanes){0};
        for (int earlier = 0; earlier < fighter; earlier++) {
            lanes wins_lot = lots[earlier] >= lots[fighter];
            lots[earlier] -= wins_lot;
            int edge = modifier - fighters->initiative[earlier];
            lanes wins_tie = edge ? lanes_of(-(edge > 0)) : wins_lot;
            lanes goes_first = totals[fighter] - wins_tie > totals[earlier];
            turns[earlier] -= goes_first & in_fight[fighter];
            turns[fighter] -= ~goes_first & in_fight[earlier];
        }
    }
    set_dice(row, &dice);
    for (int fighter = 0; fighter < fighters->count; fighter++) {
        set_fighter(row, fighter, WO_FIGHTER_TURN, turns[fighter] | ~(in_fight[fighter] & present));
    }
}

/* ---- A combat round ---- */

/* The damage on the sheet of a different fighter in each lane. */
typedef struct {
    lanes threat, multiplier, dice, bonus;
    cup_shape cup;
    lanes first_die[WO_MOST_DICE_KINDS], sides[WO_MOST_DICE_KINDS];
} weapon;

WO_INLINE lanes look_up(const wo_fighters *fighters, const int16_t *table, lanes who) {
    return lanes_lookup(table, fighters->count, who);
}

WO_INLINE void look_up_weapon(const wo_fighters *f, lanes who, weapon *found) {
    found->threat = look_up(f, f->threat, who);
    found->multiplier = look_up(f, f->multiplier, who);
    found->dice = look_up(f, f->dice, who);
    found->bonus = look_up(f, f->bonus, who);
    found->cup = (cup_shape){look_up(f, f->ways, who), look_up(f, f->threshold, who)};
    found->sides[0] = look_up(f, f->sides[0], who);
    for (int kind = 1; kind < f->most_dice_kinds; kind++) {
        found->first_die[kind] = look_up(f, f->first_die[kind], who);
        found->sides[kind] = look_up(f, f->sides[kind], who);
    }
}

/* Damage that is being rolled a die at a time, since each lane has its own number of them. */
typedef struct {
    lanes rolls;    /* of the whole expression, still to be finished */
    lanes die, sum; /* within the roll in hand */
    lanes total;
} wound;

WO_INLINE void roll_next_die(const wo_fighters *fighters, const weapon *w, lanes cup, wound *blow) {
    lanes sides = w->sides[0];
    for (int kind = 1; kind < fighters->most_dice_kinds; kind++) {
        sides = lanes_select(blow->die >= w->first_die[kind], w->sides[kind], sides);
    }
    lanes rolling = blow->rolls > 0;
    lanes sum = blow->sum + (rolling & (lanes_multiply_high(cup, sides) + 1));
    lanes done = rolling & (blow->die + 1 == w->dice);
    blow->total += done & lanes_max(sum, lanes_of(1));
    blow->sum = lanes_select(done, w->bonus, sum);
    blow->die = (blow->die + 1) & ~done;
    blow->rolls += done;
}

/* Rolls each lane's damage `rolls` times, starting with the attack's second cup. */
WO_INLINE lanes roll_damage(const wo_fighters *fighters, lane_dice *dice, const weapon *w,
                            lanes rolls, lanes cup) {
    wound blow = {.rolls = rolls, .sum = w->bonus};
    roll_next_die(fighters, w, cup, &blow);
    while (lanes_any(blow.rolls > 0)) {
        lane_throw thrown = lanes_throw(dice, blow.rolls > 0, w->cup, w->cup);
        roll_next_die(fighters, w, thrown.cups[0], &blow);
        roll_next_die(fighters, w, thrown.cups[1], &blow);
    }
    return blow.total;
}

/* Takes a fighter out in each of the `leaving` lanes, and ends the challenges by and against him.
 */
WO_INLINE void leave_fight(const wo_fighters *fighters, int16_t *row, lanes leaving, lanes who) {
    for (int fighter = 0; fighter < fighters->count; fighter++) {
        lanes leaves = leaving & (who == (int16_t)fighter);
        set_fighter(row, fighter, WO_FIGHTER_TURN,
                    get_fighter(row, fighter, WO_FIGHTER_TURN) | leaves);
    }
    for (int i = 0; i < fighters->challenger_count; i++) {
        int challenger = fighters->challengers[i];
        lanes both_in = (get_fighter(row, challenger, WO_FIGHTER_TURN) |
                         get_fighter(row, fighters->target[challenger], WO_FIGHTER_TURN)) != OUT;
        set_fighter(row, challenger, WO_FIGHTER_CHALLENGES,
                    get_fighter(row, challenger, WO_FIGHTER_CHALLENGES) & both_in);
    }
}

/* True if anybody fell. */
WO_INLINE bool attack(const wo_fighters *fighters, int16_t *row, lane_dice *dice, lanes attacking,
                      const weapon *w, lanes to_hit, lanes victim) {
    lanes needed = roll_to_hit(look_up(fighters, fighters->ac, victim & attacking), to_hit);
    lane_throw thrown = lanes_throw(dice, attacking, cup_for(WO_TWO_D20), w->cup);
    lanes natural = lanes_roll(&thrown.cups[0], 20);
    lanes critical = (natural >= w->threat) & (lanes_roll(&thrown.cups[0], 20) >= needed);
    lanes rolls =
        attacking & (natural >= needed) & lanes_select(critical, w->multiplier, lanes_of(1));
    lanes damage = roll_damage(fighters, dice, w, rolls, thrown.cups[1]);
    lanes left = lanes_of(1);
    for (int fighter = 0, count = fighters->count; fighter < count; fighter++) {
        lanes struck = victim == (int16_t)fighter;
        lanes hp = get_fighter(row, fighter, WO_FIGHTER_HP) - (damage & struck);
        set_fighter(row, fighter, WO_FIGHTER_HP, hp);
        left = lanes_select(struck, hp, left);
    }
    lanes fell = attacking & (left <= 0);
    if (!lanes_any(fell)) {
        return false;
    }
    leave_fight(fighters, row, fell, victim);
    return true;
}

/* Whom each lane's fighter is to attack, or WO_NOBODY. */
WO_INLINE lanes opponent_of(const wo_fighters *fighters, const int16_t *row, lanes who,
                            lanes ward) {
    lanes own = lanes_of(WO_NOBODY);
    lanes first = own;
    for (int i = fighters->challenger_count; i-- > 0;) {
        int16_t challenger = (int16_t)fighters->challengers[i];
        lanes target = lanes_of(fighters->target[challenger]);
        lanes live = get_fighter(row, challenger, WO_FIGHTER_CHALLENGES);
        first =
            lanes_select(live & ((who == target) | (ward == target)), lanes_of(challenger), first);
        own = lanes_select(live & (who == challenger), target, own);
    }
    return lanes_select(own == WO_NOBODY, first, own);
}

static void flee(const wo_fighters *fighters, int16_t *row, lanes fleeing, lanes fugitive) {
    lanes challenged = look_up(fighters, fighters->target, fugitive);
    lane_dice dice = get_dice(row);
    for (int fighter = 0; fighter < fighters->count; fighter++) {
        /* Nobody else can have him for an opponent, and in a crowd this is much quicker to tell. */
        int16_t ward = fighters->ward[fighter];
        lanes who = lanes_of(fighter);
        lanes strikes = fleeing & ((fugitive == fighters->target[fighter]) | (challenged == who) |
                                   (challenged == lanes_of(ward == WO_NOBODY ? fighter : ward)));
        if (fighters->ranged[fighter] || !lanes_any(strikes)) {
            continue;
        }
        strikes &= (get_fighter(row, fighter, WO_FIGHTER_TURN) != OUT) &
                   (opponent_of(fighters, row, who, lanes_of(ward)) == fugitive);
        if (lanes_any(strikes)) {
            weapon w;
            look_up_weapon(fighters, who, &w);
            attack(fighters, row, &dice, strikes, &w, lanes_of(fighters->to_hit[0][fighter]),
                   fugitive);
        }
    }
    set_dice(row, &dice);
    leave_fight(fighters, row, fleeing, fugitive);
}

static void make_attacks(const wo_fighters *fighters, int16_t *row, lanes attacking, lanes who,
                         lanes ward, lanes opponent) {
    weapon w;
    look_up_weapon(fighters, who, &w);
    lanes attacks = look_up(fighters, fighters->attacks, who);
    lane_dice dice = get_dice(row);
    for (int16_t i = 0; lanes_any(attacking); i++) {
        lanes to_hit = look_up(fighters, fighters->to_hit[i], who);
        if (attack(fighters, row, &dice, attacking, &w, to_hit, opponent)) {
            opponent = opponent_of(fighters, row, who, ward);
        }
        attacking &= (opponent != WO_NOBODY) & (attacks > (int16_t)(i + 1));
    }
    set_dice(row, &dice);
}

/* False if no lane has this turn or a later one. */
WO_INLINE bool take_turn(const wo_fighters *fighters, int16_t *row, lanes present, int16_t turn) {
    lanes who = {0};
    lanes acts = {0};
    lanes withdrawn = {0};
    lanes remaining = {0};
    for (int fighter = 0; fighter < fighters->count; fighter++) {
        lanes own_turn = get_fighter(row, fighter, WO_FIGHTER_TURN);
        lanes now = own_turn == turn;
        acts |= now;
        who |= now & (int16_t)fighter;
        withdrawn |=
            now & (get_fighter(row, fighter, WO_FIGHTER_HP) <= fighters->withdraw_at[fighter]);
        remaining |= own_turn >= turn;
    }
    who &= present;
    lanes ward = look_up(fighters, fighters->ward, who);
    lanes opponent = opponent_of(fighters, row, who, ward);
    acts &= present & (opponent != WO_NOBODY);
    if (lanes_any(acts & withdrawn)) {
        flee(fighters, row, acts & withdrawn, who);
    }
    if (lanes_any(acts & ~withdrawn)) {
        make_attacks(fighters, row, acts & ~withdrawn, who, ward, opponent);
    }
    return lanes_any(remaining & present);
}

/* ---- Back to the battle ---- */

static void return_wounds(const wo_token_forces *forces, const wo_battlefield *field,
                          const int16_t *row, lanes over) {
    int16_t chosen[WO_LANES * 2];
    packing plan = lanes_packing(over);
    lanes_pack(chosen, lanes_numbered(), plan);
    for (int i = 0; i < plan.count; i++) {
        const int16_t *duel = row + chosen[i];
        int16_t *battle = field->fighting + duel[WO_ORIGIN * WO_FIELD_STRIDE];
        battle[WO_STATE_LOW * WO_FIELD_STRIDE] = duel[WO_STATE_LOW * WO_FIELD_STRIDE];
        battle[WO_STATE_HIGH * WO_FIELD_STRIDE] = duel[WO_STATE_HIGH * WO_FIELD_STRIDE];
        for (int fighter = 0; fighter < forces->fighters->count; fighter++) {
            battle[(WO_STOCK_COLUMNS + hp_place(forces, fighter)) * WO_FIELD_STRIDE] =
                duel[fighter_column(fighter, WO_FIGHTER_HP) * WO_FIELD_STRIDE];
        }
    }
}

/* Returns how many duels go on. */
static int fight_combat_round(const wo_token_forces *forces, const wo_battlefield *field, int duels,
                              bool is_last) {
    const wo_fighters *fighters = forces->fighters;
    int kept = 0;
    for (int at = 0; at < duels; at += WO_LANES) {
        int16_t *row = field->duelling + at;
        lanes present = lanes_first(duels - at);
        for (int16_t turn = 0; turn < fighters->count && take_turn(fighters, row, present, turn);) {
            turn++;
        }
        lanes goes_on = {0};
        for (int i = 0; i < fighters->challenger_count && !is_last; i++) {
            goes_on |= present & get_fighter(row, fighters->challengers[i], WO_FIGHTER_CHALLENGES);
        }
        return_wounds(forces, field, row, present & ~goes_on);
        packing plan = lanes_packing(goes_on);
        pack_columns(field->duelling + kept, row, fighter_column(fighters->count, 0), plan);
        kept += plan.count;
    }
    return kept;
}

static void fight_duels(const wo_token_forces *forces, const wo_battlefield *field, int rows) {
    int duels = draw_off_duels(forces, field, rows);
    for (int at = 0; at < duels; at += WO_LANES) {
        roll_initiative(forces, field->duelling + at, lanes_first(duels - at));
    }
    for (int round = 1; duels > 0; round++) {
        duels = fight_combat_round(forces, field, duels, round == WO_DUEL_ROUNDS);
    }
}

#endif
