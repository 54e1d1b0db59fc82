/* War Machine wars in columns (rules/war/columns.h), for one force a side. Its loops apply the
 * reference's own inline rules (rules/rating.h, rules/combat.h) to each row. A comment that is just
 * a function's name points to the code that is being mirrored. */
#define WO_TROOPS_IN_LANES

#include "rules/war_machine/campaign.h"

/* ---- A block: a few hundred wars, which go through a battle while they are in the cache ---- */

typedef int32_t block_column[WO_BLOCK_ROWS];

typedef struct {
    const wo_machine_campaign *campaign;
    const wo_machine_scenario *scenario;
    const wo_machine_stage *stage;
    const wo_war_kernel_stage *planned;
    const wo_war_columns *columns;
    int first, rows; /* the last block takes in some rows that hold no war, but are valid */
} block;

/* Each row of a block, in a loop for the compiler to vectorise. Rounding the count again tells it
 * that no rows are left over. */
#define EACH_ROW(b)                                                                                \
    WO_ROWS_ARE_INDEPENDENT                                                                        \
    for (int row = 0, rows = (b)->rows & -WO_ROW_MULTIPLE; row < rows; row++)

static block block_at(const wo_machine_campaign *campaign, const wo_war_columns *columns,
                      int first) {
    int room = (columns->rows + WO_ROW_MULTIPLE - 1) & -WO_ROW_MULTIPLE;
    return (block){.campaign = campaign,
                   .scenario = campaign->opening.calendar.scenario,
                   .stage = &campaign->opening.calendar.stages[columns->stage],
                   .planned = &campaign->kernel.stages[columns->stage],
                   .columns = columns,
                   .first = first,
                   .rows = WO_MIN(room - first, WO_BLOCK_ROWS)};
}

static size_t unit_count(const block *b, int army) {
    return b->scenario->armies[army].roster.unit_count;
}

static int32_t *troops_of(const block *b, int army, size_t unit) {
    return wo_unit_column(b->columns, army, unit) + b->first;
}

static int32_t *own_column(const block *b, int column) {
    return wo_own_column(b->columns, (size_t)column) + b->first;
}

static int32_t *wounded_in(const block *b, int slot, int army, size_t unit) {
    size_t units = unit_count(b, 0) + unit_count(b, 1);
    size_t column = (size_t)slot * units + (army ? unit_count(b, 0) : 0) + unit;
    return own_column(b, WO_FIRST_SLOT_COLUMN + (int)column);
}

static void fill(const block *b, int32_t *values, int32_t value) {
    EACH_ROW(b) {
        values[row] = value;
    }
}

static void add_multiple(const block *b, int32_t *sums, const int32_t *values, int32_t factor) {
    EACH_ROW(b) {
        sums[row] += values[row] * factor;
    }
}

static void count_troops(const block *b, int army, int32_t *sums) {
    fill(b, sums, 0);
    for (size_t unit = 0; unit < unit_count(b, army); unit++) {
        add_multiple(b, sums, troops_of(b, army, unit), 1);
    }
}

/* ---- Casualties: wo_share_losses, down the columns of many wars ---- */

/* Comparing each unit with every other is the quicker way for up to this many. */
enum { FEW_UNITS = 20 };

/* A unit's *claim* to one of the troops that are left over is its dropped fraction, with its place
 * in the file to break ties; so no two are equal. */
typedef struct {
    size_t units;
    block_column *lost, *claims; /* by unit */
    block_column left_over;
} shares;

/* A float's quotient is within one of the truth for armies of this size, and the remainder, which
 * is exact even though the products wrap, shows which way. */
static void round_down(const block *b, shares *s, size_t unit, const int32_t *troops,
                       const int32_t *force, const int32_t *losses, const float *proportion) {
    int32_t *lost = s->lost[unit];
    int32_t *claims = s->claims[unit];
    int32_t units = (int32_t)s->units;
    int32_t precedence = units - 1 - (int32_t)unit;
    EACH_ROW(b) {
        int32_t whole = (int32_t)((float)troops[row] * proportion[row]);
        int32_t divisor = WO_MAX(force[row], 1);
        int32_t fraction = (int32_t)((uint32_t)troops[row] * (uint32_t)losses[row] -
                                     (uint32_t)whole * (uint32_t)divisor);
        int32_t correction = (fraction >= divisor) - (fraction < 0);
        lost[row] = whole + correction;
        claims[row] = (fraction - correction * divisor) * units + precedence;
        s->left_over[row] -= lost[row];
    }
}

static void count_above(const block *b, const shares *s, const int32_t *bar, int32_t *counts) {
    fill(b, counts, 0);
    for (size_t unit = 0; unit < s->units; unit++) {
        const int32_t *claims = s->claims[unit];
        EACH_ROW(b) {
            counts[row] += claims[row] > bar[row];
        }
    }
}

static void round_up_by_rank(const block *b, shares *s) {
    for (size_t unit = 0; unit < s->units; unit++) {
        block_column ahead;
        int32_t *lost = s->lost[unit];
        count_above(b, s, s->claims[unit], ahead);
        EACH_ROW(b) {
            lost[row] += ahead[row] < s->left_over[row];
        }
    }
}

/* Finds, a bit at a time, the highest bar that more claims pass than there are troops left over.
 * The next bar up lets just enough through. */
static void round_up_by_bisection(const block *b, shares *s, const int32_t *force) {
    int32_t largest = 1;
    EACH_ROW(b) {
        largest = WO_MAX(largest, force[row]);
    }
    block_column bar;
    block_column passing;
    fill(b, bar, -1);
    for (int32_t bit = 1 << (31 - __builtin_clz((uint32_t)largest * (uint32_t)s->units)); bit;
         bit /= 2) {
        EACH_ROW(b) {
            bar[row] += bit;
        }
        count_above(b, s, bar, passing);
        EACH_ROW(b) {
            bar[row] -= passing[row] > s->left_over[row] ? 0 : bit;
        }
    }
    for (size_t unit = 0; unit < s->units; unit++) {
        int32_t *lost = s->lost[unit];
        const int32_t *claims = s->claims[unit];
        EACH_ROW(b) {
            lost[row] += claims[row] > bar[row] + 1;
        }
    }
}

static void share_losses(const block *b, int army, const int32_t *force, const int32_t *losses,
                         shares *s) {
    float proportion[WO_BLOCK_ROWS];
    EACH_ROW(b) {
        proportion[row] = (float)losses[row] / (float)(force[row] + (force[row] == 0));
        s->left_over[row] = losses[row];
    }
    for (size_t unit = 0; unit < s->units; unit++) {
        round_down(b, s, unit, troops_of(b, army, unit), force, losses, proportion);
    }
    if (s->units > FEW_UNITS) {
        round_up_by_bisection(b, s, force);
    } else if (s->units > 1) {
        round_up_by_rank(b, s);
    }
}

/* Takes the `loss` of each row, in WO_LOSS_STEPS, from an army's units and from their sum, which is
 * `force`. Returns what each unit lost. */
static block_column *take_losses(const block *b, int army, const int32_t *loss, int32_t *force) {
    shares s;
    s.units = unit_count(b, army);
    s.lost = b->columns->scratch;
    s.claims = s.lost + s.units;
    block_column losses;
    EACH_ROW(b) {
        losses[row] = wo_troops_lost(force[row], loss[row]);
    }
    share_losses(b, army, force, losses, &s);
    for (size_t unit = 0; unit < s.units; unit++) {
        add_multiple(b, troops_of(b, army, unit), s.lost[unit], -1);
    }
    add_multiple(b, force, losses, -1);
    return s.lost;
}

/* ---- A block's battles ---- */

typedef struct {
    block_column troops, br, troop_class, flight;
} rated_army;

typedef struct {
    rated_army armies[WO_ARMIES];
    block_column lead; /* of the first army's modified BR over the second's */
    block_column tactics_pair;
    block_column combat; /* its wo_combat_number */
    block_column again;  /* whether a throw was unfair or tied, and has to be made again */
    uint32_t healing[WO_BLOCK_ROWS]; /* the word that is thrown for the wounded */
    uint32_t dice_state[WO_BLOCK_ROWS], dice_increment[WO_BLOCK_ROWS];
} battles;

/* ---- Before a battle ---- */

/* wo_starve_garrison */
static void starve(const block *b, int weeks) {
    int army = b->stage->besieged;
    if (army == WO_NO_GARRISON || weeks == 0) {
        return;
    }
    block_column force;
    block_column loss;
    count_troops(b, army, force);
    fill(b, loss, WO_STARVATION_LOSS);
    for (int week = 0; week < WO_MIN(weeks, WO_WEEKS_TO_STARVE_ALL); week++) {
        take_losses(b, army, loss, force);
    }
}

/* wo_begin_records */
static void begin(const void *plan, const wo_war_columns *columns) {
    const wo_machine_campaign *campaign = plan;
    for (int first = 0; first < columns->rows; first += WO_BLOCK_ROWS) {
        block b = block_at(campaign, columns, first);
        for (int army = 0; army < WO_ARMIES; army++) {
            const wo_machine_army *own = &b.scenario->armies[army];
            fill(&b, own_column(&b, WO_FATIGUE_COLUMN + army), (int32_t)own->forces[0].fatigue);
            fill(&b, own_column(&b, WO_MERCY_COLUMN + army), own->mercy_days);
            for (int slot = 0; slot < campaign->kernel.slot_count; slot++) {
                for (size_t unit = 0; unit < unit_count(&b, army); unit++) {
                    fill(&b, wounded_in(&b, slot, army, unit), 0);
                }
            }
        }
        starve(&b, campaign->opening.calendar.hungry_weeks);
    }
}

/* wo_pass_days, but for the fatigue, which waits for the battle's dice. */
static void rest(const void *plan, const wo_war_columns *columns) {
    for (int first = 0; first < columns->rows; first += WO_BLOCK_ROWS) {
        block b = block_at(plan, columns, first);
        starve(&b, b.stage->hungry_weeks);
        for (int army = 0; army < WO_ARMIES && b.planned->slot != WO_NO_SLOT; army++) {
            for (size_t unit = 0; unit < unit_count(&b, army); unit++) {
                int32_t *wounded = wounded_in(&b, b.planned->slot, army, unit);
                add_multiple(&b, troops_of(&b, army, unit), wounded, 1);
                fill(&b, wounded, 0);
            }
        }
    }
}

/* ---- Dice ---- */

static void pick_up_dice(const block *b, battles *all) {
    const int32_t *numbers = b->columns->numbers + b->first;
    uint64_t key = b->columns->key;
    uint64_t first = b->columns->first;
    EACH_ROW(b) {
        wo_dice dice = wo_dice_for(key, first + (uint32_t)numbers[row]);
        all->dice_state[row] = dice.state;
        all->dice_increment[row] = dice.increment;
    }
}

WO_RULE uint32_t next_word(battles *all, int row) {
    wo_dice dice = {.state = all->dice_state[row], .increment = all->dice_increment[row]};
    uint32_t word = wo_dice_word(&dice);
    all->dice_state[row] = dice.state;
    return word;
}

/* wo_cup_draw and wo_cup_is_fair, with each cup in 32 bits like every other figure of a row. */
WO_RULE uint32_t cup_of(uint32_t word, int army) {
    return word >> 16 * army & 0xFFFF;
}

WO_RULE int32_t draw(uint32_t cup, uint32_t count) {
    return (int32_t)(cup * count >> 16);
}

WO_RULE int32_t is_unfair(uint32_t cup, uint32_t ways, uint32_t threshold) {
    return (cup * ways & 0xFFFF) < threshold;
}

static bool has_rest(const block *b) {
    return b->columns->stage > 0 || b->campaign->opening.calendar.schedule->battles_fought > 0;
}

/* rest_forces */
static void shed_fatigue(const block *b, battles *all) {
    int days = b->stage->day - (b->columns->stage > 0 ? b->stage[-1].day : 0);
    int32_t *fatigue[WO_ARMIES] = {own_column(b, WO_FATIGUE_COLUMN),
                                   own_column(b, WO_FATIGUE_COLUMN + 1)};
    EACH_ROW(b) {
        uint32_t word = next_word(all, row);
        for (int army = 0; army < WO_ARMIES; army++) {
            int32_t both = draw(cup_of(word, army), WO_TWO_D4);
            fatigue[army][row] =
                wo_fatigue_after(fatigue[army][row], days, 1 + both / WO_D4, 1 + both % WO_D4);
        }
    }
}

/* ---- Ratings ---- */

typedef struct {
    block_column officers[WO_CENSUS_SUMS], others[WO_CENSUS_SUMS];
} census_columns;

/* A unit adds to each sum in proportion to its troops, so the census of one troop gives the
 * factors.
 */
static void take_census(const block *b, int army, bool classic, census_columns *census) {
    const wo_machine_unit *units = b->scenario->armies[army].forces[0].roster.details;
    for (int sum = 0; sum < WO_CENSUS_SUMS; sum++) {
        fill(b, census->officers[sum], 0);
        fill(b, census->others[sum], 0);
    }
    for (size_t unit = 0; unit < unit_count(b, army); unit++) {
        wo_census one = {0};
        wo_count_unit(&one, classic, units[unit], 1);
        for (int sum = 0; sum < WO_CENSUS_SUMS; sum++) {
            if (wo_in_force(&one, sum)) {
                add_multiple(b, one.officers[sum] ? census->officers[sum] : census->others[sum],
                             troops_of(b, army, unit), wo_in_force(&one, sum));
            }
        }
    }
}

/* rate_force, as if no BR were given. Each caller passes constants for the last two, since gcc does
 * not vectorise a choice that depends on a flag. */
WO_RULE void rate_rows(const block *b, int army, const census_columns *columns, rated_army *rated,
                       bool classic, bool bfr_given) {
    wo_force force = b->scenario->armies[army].forces[0];
    force.br_given = false;
    force.bfr_given = bfr_given;
    const int32_t *wins = b->columns->wins[army] + b->first;
    int earlier_victories = force.victories - b->campaign->opening.calendar.schedule->wins[army];
    EACH_ROW(b) {
        wo_census census;
#pragma GCC unroll 16
        for (int sum = 0; sum < WO_CENSUS_SUMS; sum++) {
            census.officers[sum] = columns->officers[sum][row];
            census.others[sum] = columns->others[sum][row];
        }
        wo_rating rating = wo_rate(&force, &census, classic, earlier_victories + wins[row]);
        rated->br[row] = rating.br;
        rated->troop_class[row] = rating.troop_class;
        rated->flight[row] = rating.flight;
    }
}

static void rate_each(const block *b, int army, rated_army *rated) {
    bool classic = b->scenario->rulings.edition == WO_CLASSIC;
    bool in_full = wo_is_rated_in_full(&b->scenario->armies[army].forces[0]);
    census_columns census;
    take_census(b, army, classic, &census);
    if (classic && in_full) {
        rate_rows(b, army, &census, rated, true, false);
    } else if (classic) {
        rate_rows(b, army, &census, rated, true, true);
    } else if (in_full) {
        rate_rows(b, army, &census, rated, false, false);
    } else {
        rate_rows(b, army, &census, rated, false, true);
    }
}

/* Every war comes to its first battle with the same troops. */
static void rate_army(const block *b, int army, rated_army *rated) {
    const wo_rating *opening = &b->campaign->opening.deployment.sides[army].forces[0].rating;
    count_troops(b, army, rated->troops);
    bool varies = b->columns->stage > 0 && b->campaign->kernel.rating_varies[army];
    if (varies) {
        rate_each(b, army, rated);
    } else {
        fill(b, rated->flight, opening->flight);
    }
    if (!varies || b->scenario->armies[army].forces[0].br_given) {
        fill(b, rated->br, opening->br);
        fill(b, rated->troop_class, opening->troop_class);
    }
}

/* wo_match_pieces */
WO_RULE void match_rows(const block *b, battles *all, bool by_threshold) {
    const wo_war_kernel_stage stage = *b->planned;
    const int32_t *wins[WO_ARMIES] = {b->columns->wins[0] + b->first,
                                      b->columns->wins[1] + b->first};
    const int32_t *fatigue[WO_ARMIES] = {own_column(b, WO_FATIGUE_COLUMN),
                                         own_column(b, WO_FATIGUE_COLUMN + 1)};
    const int32_t *mercy_ends[WO_ARMIES] = {own_column(b, WO_MERCY_COLUMN),
                                            own_column(b, WO_MERCY_COLUMN + 1)};
    int day = b->stage->day;
    EACH_ROW(b) {
        wo_combatant both[WO_ARMIES];
#pragma GCC unroll 2
        for (int army = 0; army < WO_ARMIES; army++) {
            const rated_army *rated = &all->armies[army];
            both[army] = (wo_combatant){rated->br[row], rated->troop_class[row], rated->flight[row],
                                        fatigue[army][row], stage.awards[army]};
            both[army].awards.points += (wins[army][row] > 0) * stage.for_a_win[army] +
                                        (day < mercy_ends[army][row]) * stage.for_mercy[army];
        }
        int32_t first = all->armies[0].troops[row];
        int32_t second = all->armies[1].troops[row];
        all->lead[row] = wo_modified_br(&both[0], first, &both[1], second, by_threshold) -
                         wo_modified_br(&both[1], second, &both[0], first, by_threshold);
    }
}

static void find_lead(const block *b, battles *all) {
    rate_army(b, 0, &all->armies[0]);
    rate_army(b, 1, &all->armies[1]);
    if (b->scenario->rulings.ratio_by_threshold) {
        match_rows(b, all, true);
    } else {
        match_rows(b, all, false);
    }
}

/* ---- The rolls ---- */

/* wo_choose_tactics. Weights that are too fine for cups are left to roll_again. */
static void choose_tactics(const block *b, battles *all) {
    const wo_orders orders[WO_ARMIES] = {b->stage->orders[0], b->stage->orders[1]};
    fill(b, all->again, !wo_tactics_fit_cups(orders));
    if (!wo_tactics_are_mixed(orders)) {
        wo_combat fixed = {0};
        wo_choose_tactics(b->scenario, orders, NULL, &wo_no_referee, fixed.tactics);
        fill(b, all->tactics_pair, wo_combat_number(fixed) / WO_DECISIONS);
        return;
    }
    uint32_t thresholds[WO_ARMIES] = {65536 % orders[0].total_weight,
                                      65536 % orders[1].total_weight};
    EACH_ROW(b) {
        uint32_t word = next_word(all, row);
        int32_t pair = 0;
#pragma GCC unroll 2
        for (int army = 0; army < WO_ARMIES; army++) {
            uint32_t cup = cup_of(word, army);
            uint32_t ways = orders[army].total_weight;
            pair = pair * WO_TACTICS + wo_tactic_by_lot(&orders[army], (uint32_t)draw(cup, ways));
            all->again[row] += is_unfair(cup, ways, thresholds[army]);
        }
        all->tactics_pair[row] = pair;
    }
}

/* wo_roll_for_decision, at the first try. Ties are left to roll_again, whatever the ruling. */
static void roll(const block *b, battles *all) {
    const int32_t *tactic_leads = b->campaign->kernel.tactic_leads;
    block_column by_tactics;
    EACH_ROW(b) {
        by_tactics[row] = tactic_leads[all->tactics_pair[row]];
    }

    uint32_t threshold = (uint32_t)wo_cup_threshold(100);
    EACH_ROW(b) {
        uint32_t word = next_word(all, row);
        int32_t lead = draw(cup_of(word, 0), 100) - draw(cup_of(word, 1), 100);
        int32_t decision = wo_decide(all->lead[row] + by_tactics[row] + lead, false);
        decision = by_tactics[row] == WO_NO_COMBAT ? WO_NO_DECISION : decision;
        all->again[row] += (decision == WO_ROLL_AGAIN) +
                           is_unfair(cup_of(word, 0), 100, threshold) +
                           is_unfair(cup_of(word, 1), 100, threshold) +
                           (all->armies[0].troops[row] == 0) + (all->armies[1].troops[row] == 0);
        all->combat[row] = all->tactics_pair[row] * WO_DECISIONS + decision;
        all->healing[row] = next_word(all, row);
    }
}

/* The one row in a hundred that needs more throws, or has nobody left, goes to the reference. */
static void roll_again(const block *b, battles *all, int row) {
    const wo_war_columns *columns = b->columns;
    wo_dice dice =
        wo_dice_for(columns->key, columns->first + (uint32_t)columns->numbers[b->first + row]);
    wo_matchup matchup = {
        .modified_br = {all->lead[row], 0},
        .starved_out = {all->armies[0].troops[row] == 0, all->armies[1].troops[row] == 0},
        .ties_draw = b->scenario->rulings.ties_draw};
    wo_combat combat = {.tactics = {WO_NO_TACTIC, WO_NO_TACTIC}};
    if (has_rest(b)) {
        wo_dice_word(&dice);
    }
    if (!matchup.starved_out[0] && !matchup.starved_out[1]) {
        wo_choose_tactics(b->scenario, b->stage->orders, &dice, &wo_no_referee, combat.tactics);
    }
    combat.decision = wo_roll_for_decision(&matchup, combat.tactics, &dice, &wo_no_referee);
    all->combat[row] = wo_combat_number(combat);
    all->healing[row] = wo_dice_word(&dice);
}

/* ---- After the rolls ---- */

/* roll_for_healing. The dice that bring the wounded back for the same stage lie side by side. */
static void nurse_wounded(const block *b, int army, const battles *all, const int32_t *packed,
                          block_column *lost) {
    const int *slots = b->planned->slot_after;
    for (int low = 0, high = 0; low < WO_D4 && slots[low] != WO_NO_SLOT; low = high) {
        while (high < WO_D4 && slots[high] == slots[low]) {
            high++;
        }
        block_column mask;
        EACH_ROW(b) {
            int32_t die = draw(cup_of(all->healing[row], army), WO_D4);
            mask[row] =
                ((die >= low) & (die < high)) ? -((packed[row] & WO_PACKED_SAVES_WOUNDED) != 0) : 0;
        }
        for (size_t unit = 0; unit < unit_count(b, army); unit++) {
            int32_t *wounded = wounded_in(b, slots[low], army, unit);
            EACH_ROW(b) {
                wounded[row] += wo_wounded_among(lost[unit][row]) & mask[row];
            }
        }
    }
}

/* wo_record_battle */
static void record_army(const block *b, int army, battles *all, const int32_t *both) {
    block_column packed;
    block_column loss;
    EACH_ROW(b) {
        packed[row] = both[row] >> army * WO_PACKED_BITS;
        loss[row] = packed[row] & WO_PACKED_LOSS;
    }
    int32_t *troops = all->armies[army].troops;
    nurse_wounded(b, army, all, packed, take_losses(b, army, loss, troops));

    int32_t *fatigue = own_column(b, WO_FATIGUE_COLUMN + army);
    int32_t *mercy_ends = own_column(b, WO_MERCY_COLUMN + army);
    int32_t *finished = b->columns->finished[army] + b->first;
    int32_t end_of_mercy = b->stage->day + WO_MERCY_DAYS;
    EACH_ROW(b) {
        int32_t if_spared = packed[row] & WO_PACKED_SPARED ? end_of_mercy : 0;
        fatigue[row] = WO_MAX(fatigue[row], packed[row] >> WO_PACKED_FATIGUE_SHIFT & 3);
        mercy_ends[row] = WO_MAX(mercy_ends[row], if_spared);
        finished[row] = (packed[row] & WO_PACKED_ROUTED ? 0 : troops[row]) == 0;
    }
}

static void record_battles(const block *b, battles *all) {
    const int32_t *consequences = b->planned->consequences;
    int32_t *results = b->columns->result + b->first;
    block_column both;
    for (int row = 0; row < b->rows; row++) {
        if (__builtin_expect(all->again[row], 0)) {
            roll_again(b, all, row);
        }
        both[row] = consequences[all->combat[row]];
    }
    EACH_ROW(b) {
        results[row] = (int32_t)wo_result_of(all->combat[row] % WO_DECISIONS);
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        record_army(b, army, all, both);
    }
}

static void fight(const void *plan, const wo_war_columns *columns) {
    for (int first = 0; first < columns->rows; first += WO_BLOCK_ROWS) {
        block b = block_at(plan, columns, first);
        battles all;
        pick_up_dice(&b, &all);
        if (has_rest(&b)) {
            shed_fatigue(&b, &all);
        }
        find_lead(&b, &all);
        choose_tactics(&b, &all);
        roll(&b, &all);
        record_battles(&b, &all);
    }
}

const wo_column_rules WO_THIS_KERNEL(wo_machine_column_rules) = {
    .begin = begin, .rest = rest, .fight = fight};
