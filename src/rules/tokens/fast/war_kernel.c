/* Token wars in columns (rules/war/columns.h): what rules/tokens/campaign.c does, for
 * thousands of wars at once, with their battles fought by the battle kernel. A comment that is just
 * a function's name points to the scalar code that is being mirrored. */
#include <string.h>

#include "rules/tokens/campaign.h"

/* ---- Casualties: wo_token_casualties, down the columns of many wars ---- */

/* One army in some rows. Points are in 1 / shares of a part. Rows that do not fight lose nothing.
 */
typedef struct {
    _Alignas(WO_CACHE_LINE) wo_figure unrecovered[WO_CASUALTY_ROWS];
    wo_figure shares[WO_CASUALTY_ROWS];
    wo_figure shortfall[WO_CASUALTY_ROWS];
    int rows;
} casualties;

/* A unit loses its share, rounded down. Division in doubles is exact for numbers of this size, but
 * division by a constant is faster still. */
static inline void round_down(casualties *c, bool in_tenths, wo_figure weight, wo_figure *troops,
                              const wo_figure *arrived, wo_figure *dropped) {
    WO_EACH_ROW(c->rows) {
        wo_figure shares = in_tenths ? WO_MOST_TOKENS : c->shares[row];
        wo_figure exact = (troops[row] & arrived[row]) * c->unrecovered[row];
        wo_figure lost = in_tenths ? (wo_figure)((wo_unsigned_figure)exact / WO_MOST_TOKENS)
                                   : (wo_figure)((double)exact / shares);
        troops[row] -= lost;
        dropped[row] = exact - lost * shares;
        c->shortfall[row] += dropped[row] * weight;
    }
}

/* A mask of whether one more troop comes strictly closer. If so, it comes off the shortfall. */
static inline wo_figure comes_closer(wo_figure has_turn, wo_figure troop, wo_figure *shortfall) {
    wo_figure closer = -(has_turn & (troop >> 1 < *shortfall));
    *shortfall -= troop & closer;
    return closer;
}

/* Many units take their turns by trying every fraction, from the largest down. */
static void round_up_many(casualties *c, wo_token_unit_note *units, size_t count) {
    for (wo_figure fraction = WO_MOST_TOKENS - 1; fraction > 0; fraction--) {
        for (wo_token_unit_note *unit = units; unit < units + count; unit++) {
            wo_figure *troops = unit->troops;
            wo_figure weight = unit->weight;
            WO_EACH_ROW(c->rows) {
                troops[row] += comes_closer(unit->dropped[row] == fraction, weight * c->shares[row],
                                            &c->shortfall[row]);
            }
        }
    }
}

enum { FEW_UNITS = 4 };

/* A unit's `key` is its dropped fraction above a bit of its own, which is higher for an earlier
 * unit. */
typedef struct {
    wo_figure key, weight;
} turn;

static inline void put_in_order(turn *first, turn *second) {
    wo_figure swapped = (first->weight ^ second->weight) & -(first->key < second->key);
    turn was = *first;
    *first = (turn){WO_MAX(was.key, second->key), was.weight ^ swapped};
    *second = (turn){WO_MIN(was.key, second->key), second->weight ^ swapped};
}

/* A loop of a fixed length is unrolled before the loop around it is vectorised. */
// NOLINTBEGIN(bugprone-macro-parentheses): `i` is a name to declare
#define EACH_OF_FEW(i, count)                                                                      \
    _Pragma("GCC unroll 4") for (int i = 0; i < FEW_UNITS; i++) if ((i) < (count))
// NOLINTEND(bugprone-macro-parentheses)

/* A few units are sorted within each row. `count` is a constant at each call. */
WO_INLINE void round_up_few(casualties *c, const wo_token_unit_note *units, int count) {
    wo_figure *troops[FEW_UNITS];
    wo_figure weights[FEW_UNITS];
    EACH_OF_FEW(i, count) {
        troops[i] = units[i].troops;
        weights[i] = units[i].weight;
    }
    WO_EACH_ROW(c->rows) {
        turn turns[FEW_UNITS];
        EACH_OF_FEW(i, count) {
            turns[i] = (turn){units[i].dropped[row] << count | 1 << (count - 1 - i), weights[i]};
            EACH_OF_FEW(back, i) {
                put_in_order(&turns[i - back - 1], &turns[i - back]);
            }
        }
        wo_figure shortfall = c->shortfall[row];
        wo_figure rounded_up = 0;
        EACH_OF_FEW(i, count) {
            rounded_up |= turns[i].key & comes_closer(turns[i].key >= 1 << count,
                                                      turns[i].weight * c->shares[row], &shortfall);
        }
        EACH_OF_FEW(i, count) {
            troops[i][row] -= rounded_up >> (count - 1 - i) & 1;
        }
    }
}

static void round_up(casualties *c, wo_token_unit_note *units, size_t count) {
    switch (count) {
    case 1:
        round_up_few(c, units, 1);
        break;
    case 2:
        round_up_few(c, units, 2);
        break;
    case 3:
        round_up_few(c, units, 3);
        break;
    case FEW_UNITS:
        round_up_few(c, units, FEW_UNITS);
        break;
    default:
        round_up_many(c, units, count);
    }
}

static bool takes_losses(const wo_war_army *army, const wo_war_columns *columns, size_t unit) {
    return !wo_has_stage(army->members[unit].rests_in, columns->stage);
}

/* `in_tenths` is a constant at each call. */
WO_INLINE void share_out(casualties *c, const wo_token_campaign *campaign,
                         const wo_war_columns *columns, int side, bool in_tenths, int first,
                         wo_token_war_notes *notes) {
    const wo_war_army *army = &campaign->schedule->armies[side];
    const int64_t *weights = campaign->scenario->armies[side].weights;
    size_t count = 0;
    for (size_t unit = 0; unit < army->roster->unit_count; unit++) {
        if (takes_losses(army, columns, unit)) {
            wo_token_unit_note *note = &notes->units[count];
            note->troops = wo_unit_column(columns, side, unit) + first;
            note->weight = (wo_figure)weights[unit];
            round_down(c, in_tenths, note->weight, note->troops,
                       wo_arrival_column(columns, side, unit) + first, note->dropped);
            count += note->weight > 0;
        }
    }
    round_up(c, notes->units, count);
}

static void take_casualties(const wo_token_campaign *campaign, const wo_war_columns *columns,
                            wo_token_war_notes *notes, int side) {
    for (int first = 0; first < columns->room; first += WO_CASUALTY_ROWS) {
        casualties c;
        c.rows = WO_MIN(columns->room - first, WO_CASUALTY_ROWS);
        const wo_figure *unrecovered = notes->unrecovered[side] + first;
        const wo_figure *tokens = notes->tokens[side] + first;
        const wo_figure *fights = columns->fights + first;
        wo_figure least_shares = campaign->scenario->rulings.share_by_tokens ? 1 : WO_MOST_TOKENS;
        WO_EACH_ROW(c.rows) {
            c.unrecovered[row] = unrecovered[row] & fights[row];
            c.shares[row] = WO_MAX(tokens[row], least_shares);
            c.shortfall[row] = 0;
        }
        if (campaign->scenario->rulings.share_by_tokens) {
            share_out(&c, campaign, columns, side, false, first, notes);
        } else {
            share_out(&c, campaign, columns, side, true, first, notes);
        }
    }
}

/* ---- Characters ----
 *
 * Their resources stay on the battlefield, where a war's row is its number, from the first battle
 * to the last. */

typedef struct {
    const wo_token_campaign *campaign;
    const wo_token_scenario *scenario;
    const wo_war_columns *columns;
    wo_battlefield field;
    wo_token_war_notes *notes;
    int wars;
} token_wars;

#define EACH_WAR(w)                                                                                \
    WO_ROWS_ARE_INDEPENDENT                                                                        \
    for (int war = 0, wars_ = (w)->wars; war < wars_; war++)

static int16_t *given(const token_wars *w, int column) {
    return wo_given_column(&w->field, column);
}

static int16_t *resource(const token_wars *w, int slot) {
    return given(w, WO_GIVEN_RESOURCES + slot);
}

static void fill(int16_t *values, int rows, int value) {
    for (int row = 0; row < rows; row++) {
        values[row] = (int16_t)value;
    }
}

static uint32_t count_at_most(const int16_t *values, int rows, int most) {
    uint16_t count = 0;
    for (int row = 0; row < rows; row++) {
        count = (uint16_t)(count + (values[row] <= (int16_t)most));
    }
    return count;
}

/* ---- Between the war's rows and the battlefield's ----
 *
 * They are the same until a war ends. After that the rows move one by one, so the figures of a
 * battle travel together, in a byte for each army. */

enum { ARMY_BITS = 8, TOKEN_BITS = 15, ENDING_SHIFT = 4, ENDING_BITS = 7, BROKEN_SHIFT = 7 };

_Static_assert((int)WO_MOST_TOKENS <= TOKEN_BITS && WO_ENDINGS - 1 <= ENDING_BITS,
               "an army's figures must fit a byte");

static void to_field(const token_wars *w, int16_t *field, const wo_figure *values) {
    const wo_figure *numbers = w->columns->numbers;
    int rows = w->columns->rows;
    if (rows == w->wars) {
        for (int row = 0; row < rows; row++) {
            field[row] = (int16_t)values[row];
        }
        return;
    }
#pragma GCC unroll 4
    for (int row = 0; row < rows; row++) {
        field[numbers[row]] = (int16_t)values[row];
    }
}

static void from_field(const token_wars *w, wo_figure *values, const int16_t *field) {
    const wo_figure *numbers = w->columns->numbers;
    int rows = w->columns->rows;
    if (rows == w->wars) {
        for (int row = 0; row < rows; row++) {
            values[row] = field[row];
        }
        return;
    }
#pragma GCC unroll 4
    for (int row = 0; row < rows; row++) {
        values[row] = field[numbers[row]];
    }
}

/* ---- Rest ---- */

/* Refills a resource where its owner has not fallen, in the wars that rest. Returns what that
 * takes.
 */
static uint32_t refill(const token_wars *w, int slot) {
    const int16_t *rests = w->notes->mask;
    const int16_t *hp = resource(w, w->scenario->slots[w->scenario->resources[slot].owner].hp);
    int16_t *values = resource(w, slot);
    int16_t full = w->scenario->full_resources[slot];
    uint32_t added = 0;
    EACH_WAR(w) {
        int16_t missing = (int16_t)((full - values[war]) & -((rests[war] != 0) & (hp[war] > 0)));
        values[war] = (int16_t)(values[war] + missing);
        added += (uint16_t)missing;
    }
    return added;
}

/* wo_rest_characters. The damage that is healed is counted at once. */
static void rest_characters(const token_wars *w) {
    for (int slot = 0; slot < w->scenario->resource_count; slot++) {
        uint32_t added = w->scenario->resources[slot].is_restored_by_rest ? refill(w, slot) : 0;
        if (slot < w->scenario->hp_count) {
            wo_sum_add(w->columns->counts + wo_character_counters(slot) + WO_DAMAGE, added);
        }
    }
}

/* ---- Who is there: wo_call_the_roll ----
 *
 * For the length of a battle, a character who is absent has 0 hp and is excused, as if he had
 * fallen earlier. That leaves those without hp. So each war notes its *command* for each army: the
 * first of them who is present and can lead, or else one of these. Wars of the same command fight
 * together. */

enum { ANYONE_MAY_FALL = WO_ALL_CHARACTERS, PLAIN_GENERAL };

/* NULL for a general who only stands in, and is always there. */
static const wo_member *member_of(const token_wars *w, int who) {
    const wo_characters *characters = &w->scenario->characters;
    int side = characters->all[who].army;
    const wo_war_army *army = &w->campaign->schedule->armies[side];
    return characters->all[who].is_stand_in
               ? NULL
               : &army->members[army->member_count - (size_t)(characters->first[side + 1] - who)];
}

static bool may_be_absent(const token_wars *w, int who) {
    const wo_member *member = member_of(w, who);
    return member && (member->joins_in || wo_has_stage(member->rests_in, w->columns->stage));
}

/* Returns a mask of the wars in which he is present, and notes if he is in reserve. */
static const int16_t *find_present(const token_wars *w, int who) {
    const wo_member *member = member_of(w, who);
    int army = w->scenario->characters.all[who].army;
    int slot = w->scenario->slots[who].hp;
    int16_t *mask = w->notes->mask;
    fill(mask, w->wars, -1);
    if (member && member->joins_in) {
        size_t index = (size_t)(member - w->campaign->schedule->armies[army].members);
        to_field(w, mask, wo_arrival_column(w->columns, army, index));
    }
    if (member && wo_has_stage(member->rests_in, w->columns->stage)) {
        int16_t *reserve = w->notes->has_reserve[army];
        const int16_t *hp = slot == WO_NO_SLOT ? NULL : resource(w, slot);
        EACH_WAR(w) {
            reserve[war] |= (int16_t)(mask[war] & -(!hp || hp[war] > 0));
            mask[war] = 0;
        }
    }
    return mask;
}

static void send_away(const token_wars *w, int slot, const int16_t *present) {
    int16_t *hp = resource(w, slot);
    int16_t *away = w->notes->hp_away[slot];
    EACH_WAR(w) {
        away[war] = (int16_t)(hp[war] & ~present[war]);
        hp[war] &= present[war];
    }
}

static void bring_back(const token_wars *w, int slot) {
    int16_t *hp = resource(w, slot);
    const int16_t *away = w->notes->hp_away[slot];
    EACH_WAR(w) {
        hp[war] |= away[war];
    }
}

/* wo_excuse_fallen, for one who has hp. */
static void excuse(const token_wars *w, int who, const int16_t *present) {
    const wo_character *character = &w->scenario->characters.all[who];
    const int16_t *hp = resource(w, w->scenario->slots[who].hp);
    int16_t *excused = given(w, WO_GIVEN_EXCUSED + character->army);
    int16_t *command = w->notes->command[character->army];
    int16_t fell_earlier = (int16_t) - (w->columns->follows_rest || character->fell_earlier);
    int16_t leads = (int16_t)-character->can_lead;
    EACH_WAR(w) {
        int16_t is_out = (int16_t)(~present[war] | (fell_earlier & -(hp[war] <= 0)));
        excused[war] = (int16_t)(excused[war] - is_out);
        command[war] =
            (int16_t)WO_MIN(command[war], leads & ~is_out ? ANYONE_MAY_FALL : PLAIN_GENERAL);
    }
}

static void call_the_roll(const token_wars *w, int army) {
    const wo_characters *characters = &w->scenario->characters;
    int16_t *command = w->notes->command[army];
    fill(command, w->wars,
         w->campaign->schedule->armies[army].is_ever_divided ? PLAIN_GENERAL : ANYONE_MAY_FALL);
    fill(w->notes->has_reserve[army], w->wars, 0);
    fill(given(w, WO_GIVEN_EXCUSED + army), w->wars, 0);
    for (int who = characters->first[army]; who < characters->first[army + 1]; who++) {
        const int16_t *present = find_present(w, who);
        int slot = w->scenario->slots[who].hp;
        if (slot != WO_NO_SLOT) {
            excuse(w, who, present);
        }
        if (slot != WO_NO_SLOT && may_be_absent(w, who)) {
            send_away(w, slot, present);
        } else if (slot == WO_NO_SLOT && characters->all[who].can_lead) {
            EACH_WAR(w) {
                int16_t offered = (int16_t)((who & present[war]) | (PLAIN_GENERAL & ~present[war]));
                command[war] = (int16_t)WO_MIN(command[war], offered);
            }
        }
    }
}

static void set_command(const token_wars *w, int army, int command, wo_token_setup *setup) {
    const wo_characters *characters = &w->scenario->characters;
    setup->plain_general[army] = command == PLAIN_GENERAL;
    for (int who = characters->first[army]; who < characters->first[army + 1]; who++) {
        const wo_member *member = member_of(w, who);
        bool rests = member && wo_has_stage(member->rests_in, w->columns->stage);
        setup->absent |= rests || (who < command && !characters->all[who].hp) ? wo_bit(who) : 0;
    }
}

/* Fights the battle of one war that is waiting, and of all the others with its command. */
static void fight_alike(const token_wars *w, int one) {
    const wo_war_columns *columns = w->columns;
    const int16_t *commands[WO_ARMIES] = {w->notes->command[0], w->notes->command[1]};
    int16_t command[WO_ARMIES] = {commands[0][one], commands[1][one]};
    int16_t *waiting = w->notes->waiting;
    int16_t *fights = given(w, WO_GIVEN_FIGHTS);
    EACH_WAR(w) {
        fights[war] = (int16_t)(waiting[war] & (commands[0][war] == command[0]) &
                                (commands[1][war] == command[1]));
        waiting[war] = (int16_t)(waiting[war] - fights[war]);
    }
    wo_token_setup setup = w->campaign->setups[columns->stage];
    set_command(w, 0, command[0], &setup);
    set_command(w, 1, command[1], &setup);
    wo_token_kernel_for(columns->kernel)
        ->fight_given(&setup, &w->field, columns->key, columns->first, w->wars);
}

/* is_broken. It is known only until the absent are brought back. */
static const int16_t *find_broken(const token_wars *w, int army) {
    const int16_t *command = w->notes->command[army];
    const int16_t *reserve = w->notes->has_reserve[army];
    const int16_t *endings = given(w, WO_GIVEN_ENDING + army);
    int16_t *broken = w->notes->mask;
    EACH_WAR(w) {
        broken[war] = command[war] == ANYONE_MAY_FALL;
    }
    for (uint64_t line = w->scenario->characters.line_of_command[army]; line; line &= line - 1) {
        int slot = w->scenario->slots[__builtin_ctzll(line)].hp;
        if (slot != WO_NO_SLOT) {
            const int16_t *hp = resource(w, slot);
            EACH_WAR(w) {
                broken[war] &= hp[war] <= 0;
            }
        }
    }
    EACH_WAR(w) {
        broken[war] = (int16_t)((broken[war] | (endings[war] == WO_OVERRUN)) & ~reserve[war]);
    }
    return broken;
}

/* ---- When the wars are over: wo_count_characters and wo_mark_fates ---- */

/* Also lowers the notes' `worst_hp` to his. */
static void count_character(const token_wars *w, int slot) {
    const wo_character *character = &w->scenario->characters.all[w->scenario->hp_owners[slot]];
    uint64_t *counts = w->columns->counts + wo_character_counters(slot);
    const int16_t *hp = resource(w, slot);
    int16_t *worst = w->notes->worst_hp;
    int wars = w->wars;
    int32_t hp_left = 0;
    WO_ROWS_ARE_INDEPENDENT
    for (int war = 0; war < wars; war++) {
        worst[war] = (int16_t)WO_MIN(worst[war], hp[war]);
        hp_left += hp[war];
    }
    uint32_t fell = count_at_most(hp, wars, 0);
    counts[WO_FELL] += fell;
    counts[WO_DIED] += count_at_most(hp, wars, wo_dead_at(w->scenario));
    counts[WO_WITHDREW] += count_at_most(hp, wars, character->withdraw_at) - fell;
    wo_sum_add(counts + WO_DAMAGE, (uint32_t)(character->hp * wars - hp_left));
}

static void count_characters(const token_wars *w, int army) {
    const int16_t *worst = w->notes->worst_hp;
    fill(w->notes->worst_hp, w->wars, 1);
    for (int slot = 0; slot < w->scenario->hp_count; slot++) {
        if (w->scenario->hp_slots[army] & wo_bit(slot)) {
            count_character(w, slot);
        }
    }
    w->columns->counts[WO_ANY_FELL + army] += count_at_most(worst, w->wars, 0);
    w->columns->counts[WO_ANY_DIED + army] +=
        count_at_most(worst, w->wars, wo_dead_at(w->scenario));
}

static void mark_fates(const token_wars *w, int slot) {
    const int16_t *hp = resource(w, slot);
    int withdraw_at = w->scenario->characters.all[w->scenario->hp_owners[slot]].withdraw_at;
    int dead_at = wo_dead_at(w->scenario);
    for (int war = 0; war < w->wars; war++) {
        wo_outcome *outcome = &w->columns->outcomes[war];
        outcome->fell |= (uint64_t)(hp[war] <= 0) << slot;
        outcome->died |= (uint64_t)(hp[war] <= dead_at) << slot;
        outcome->withdrew |= (uint64_t)((hp[war] > 0) & (hp[war] <= withdraw_at)) << slot;
    }
}

/* ---- Wars ---- */

_Static_assert((int)WO_MOST_WAR_ROWS <= (int)WO_FIELD_ROWS, "the wars must fit the battlefield");

static token_wars wars_in(const wo_token_campaign *campaign, const wo_war_columns *columns) {
    const wo_token_scenario *scenario = campaign->scenario;
    return (token_wars){.campaign = campaign,
                        .scenario = scenario,
                        .columns = columns,
                        .field = wo_battlefield_in(campaign->tables, columns->scratch),
                        .notes = (wo_token_war_notes *)((char *)columns->scratch +
                                                        wo_battlefield_size(campaign->tables)),
                        .wars = columns->wars};
}

/* ---- Before a battle ---- */

static void begin(const void *plan, const wo_war_columns *columns) {
    token_wars w = wars_in(plan, columns);
    for (int slot = 0; slot < w.scenario->resource_count; slot++) {
        fill(resource(&w, slot), w.wars, w.scenario->starting_resources[slot]);
    }
}

static void pass_days(const void *plan, const wo_war_columns *columns) {
    token_wars w = wars_in(plan, columns);
    if (w.scenario->hp_count == 0) {
        return;
    }
    wo_figure *rests = w.notes->tokens[0];
    const wo_figure *days = columns->days;
    WO_EACH_ROW(columns->room) {
        rests[row] = days[row] > 0;
    }
    fill(w.notes->mask, w.wars, 0);
    to_field(&w, w.notes->mask, rests);
    rest_characters(&w);
}

/* wo_starting_tokens. A row that does not fight has none. Returns both armies', by war. */
static const int16_t *find_tokens(const token_wars *w) {
    const wo_figure *first = w->columns->strength[0];
    const wo_figure *second = w->columns->strength[1];
    const wo_figure *fights = w->columns->fights;
    wo_figure minimum = w->scenario->rulings.minimum_tokens;
    wo_token_war_notes *notes = w->notes;
    WO_EACH_ROW(w->columns->room) {
        wo_figure lower = WO_MIN(first[row], second[row]);
        wo_figure higher = WO_MAX(first[row], second[row]) + (lower == 0);
        wo_figure earned = (wo_figure)((double)(lower * WO_MOST_TOKENS) / higher);
        wo_figure fewer = WO_MOST_TOKENS - earned - (earned < minimum);
        notes->tokens[0][row] = (WO_MOST_TOKENS - (fewer & -(first[row] == lower))) & fights[row];
        notes->tokens[1][row] = (WO_MOST_TOKENS - (fewer & -(second[row] == lower))) & fights[row];
        notes->both[row] = notes->tokens[0][row] | notes->tokens[1][row] << ARMY_BITS;
    }
    fill(notes->both_by_war, w->wars, 0);
    to_field(w, notes->both_by_war, notes->both);
    return notes->both_by_war;
}

/* wo_token_muster. The rows that do not fight are left as an overrun would leave them. */
static void muster_army(const token_wars *w, int army, const int16_t *both_tokens) {
    int16_t *starting = given(w, WO_GIVEN_STARTING_TOKENS + army);
    int16_t *tokens = given(w, WO_GIVEN_TOKENS + army);
    int16_t *waiting = w->notes->waiting;
    int16_t *endings = given(w, WO_GIVEN_ENDING + army);
    bool is_first = w->columns->stage == w->campaign->schedule->first_stage;
    int lost = is_first ? w->scenario->armies[army].tokens_lost : 0;
    fill(given(w, WO_GIVEN_UNRECOVERED + army), w->wars, 0);
    EACH_WAR(w) {
        starting[war] = (army ? both_tokens[war] >> ARMY_BITS : both_tokens[war]) & TOKEN_BITS;
        tokens[war] = (int16_t)(starting[war] - lost);
        endings[war] = starting[war] ? WO_HELD : WO_OVERRUN;
        waiting[war] &= starting[war] != 0;
    }
    call_the_roll(w, army);
}

/* ---- The battle, and after it ---- */

/* A war whose battle is still to be fought, or -1. */
static int find_waiting(const token_wars *w) {
    const char *waiting = (const char *)w->notes->waiting;
    const char *found = memchr(waiting, 1, (size_t)w->wars * sizeof *w->notes->waiting);
    return found ? (int)((size_t)(found - waiting) / sizeof *w->notes->waiting) : -1;
}

static void report_army(const token_wars *w, int army) {
    const int16_t *broken = find_broken(w, army);
    const int16_t *endings = given(w, WO_GIVEN_ENDING + army);
    const int16_t *unrecovered = given(w, WO_GIVEN_UNRECOVERED + army);
    int16_t *both = w->notes->both_by_war;
    EACH_WAR(w) {
        int own = unrecovered[war] | endings[war] << ENDING_SHIFT | broken[war] << BROKEN_SHIFT;
        both[war] = (int16_t)(army ? both[war] | own << ARMY_BITS : own);
    }
}

static void find_results(const token_wars *w) {
    wo_token_war_notes *notes = w->notes;
    wo_figure *results = w->columns->result;
    wo_figure *broken[WO_ARMIES] = {w->columns->broken[0], w->columns->broken[1]};
    report_army(w, 0);
    report_army(w, 1);
    from_field(w, notes->both, notes->both_by_war);
    WO_EACH_ROW(w->columns->room) {
        wo_figure first = notes->both[row];
        wo_figure second = first >> ARMY_BITS;
        notes->unrecovered[0][row] = first & TOKEN_BITS;
        notes->unrecovered[1][row] = second & TOKEN_BITS;
        broken[0][row] = first >> BROKEN_SHIFT & 1;
        broken[1][row] = second >> BROKEN_SHIFT & 1;
        results[row] =
            (wo_figure)wo_token_result((wo_ending)(first >> ENDING_SHIFT & ENDING_BITS),
                                       (wo_ending)(second >> ENDING_SHIFT & ENDING_BITS));
    }
}

static void fight(const void *plan, const wo_war_columns *columns) {
    token_wars w = wars_in(plan, columns);
    fill(w.notes->waiting, w.wars, 1);
    const int16_t *both_tokens = find_tokens(&w);
    muster_army(&w, 0, both_tokens);
    muster_army(&w, 1, both_tokens);
    for (int war; (war = find_waiting(&w)) >= 0;) {
        fight_alike(&w, war);
    }
    find_results(&w);
    for (int army = 0; army < WO_ARMIES; army++) {
        take_casualties(w.campaign, columns, w.notes, army);
    }
    for (int slot = 0; slot < w.scenario->hp_count; slot++) {
        if (may_be_absent(&w, w.scenario->hp_owners[slot])) {
            bring_back(&w, slot);
        }
    }
}

static void finish(const void *plan, const wo_war_columns *columns) {
    token_wars w = wars_in(plan, columns);
    for (int army = 0; army < WO_ARMIES; army++) {
        count_characters(&w, army);
    }
    for (int slot = 0; columns->outcomes && slot < w.scenario->hp_count; slot++) {
        mark_fates(&w, slot);
    }
}

const wo_column_rules WO_THIS_KERNEL(wo_token_column_rules) = {
    .begin = begin, .pass_days = pass_days, .fight = fight, .finish = finish};
