/* The bookkeeping of wars in columns (rules/war/columns.h). A comment that is just a function's
 * name points to the code in rules/war/stepping.c that is being mirrored. */
#include "base/labelled_dice.h"
#include "base/lanes/lanes.h"
#include "rules/war/side_by_side.h"

typedef struct {
    const wo_war_plan *plan;
    const wo_campaign *campaign;
    const wo_column_rules *rules;
    const wo_batch *batch;
    int32_t *table;             /* all the columns */
    int64_t *joined[WO_ARMIES]; /* by unit: all who have joined so far */
    int16_t *ended, *going_on;  /* lists of rows */
    wo_war_columns columns;
} wars;

static int32_t *column(const wars *w, size_t index) {
    return w->table + index * w->columns.stride;
}

/* ---- Loops down a column ---- */

static void fill(int32_t *values, int rows, int32_t value) {
    for (int row = 0; row < rows; row++) {
        values[row] = value;
    }
}

static void add_to_each(int32_t *values, int rows, int32_t amount) {
    for (int row = 0; row < rows; row++) {
        values[row] += amount;
    }
}

static void add_multiple(int32_t *restrict sums, const int32_t *restrict values, int rows,
                         int32_t factor) {
    for (int row = 0; row < rows; row++) {
        sums[row] += values[row] * factor;
    }
}

static uint64_t sum_of(const int32_t *values, int rows) {
    uint64_t sum = 0;
    for (int row = 0; row < rows; row++) {
        sum += (uint32_t)values[row];
    }
    return sum;
}

static uint64_t sum_of_squares(const int32_t *values, int rows) {
    uint64_t sum = 0;
    for (int row = 0; row < rows; row++) {
        sum += (uint64_t)(uint32_t)values[row] * (uint32_t)values[row];
    }
    return sum;
}

static void count_results(const int32_t *results, int rows, uint64_t counts[WO_RESULTS]) {
    for (int32_t result = 0; result < WO_RESULTS; result++) {
        uint32_t count = 0;
        for (int row = 0; row < rows; row++) {
            count += results[row] == result;
        }
        counts[result] += count;
    }
}

/* ---- Before a battle ---- */

static wars lay_out(const wo_war_plan *plan, const wo_batch *batch) {
    const wo_campaign *campaign = &plan->campaign;
    wars w = {.plan = plan,
              .campaign = campaign,
              .rules = campaign->column_rules(batch->kernel),
              .batch = batch,
              .table = (int32_t *)((char *)batch->scratch + wo_war_columns_start(plan)),
              .columns = {.kernel = batch->kernel,
                          .stride = wo_war_stride(plan),
                          .has_large_army = plan->has_large_army,
                          .scratch = batch->scratch,
                          .counts = batch->counts + WO_WAR_CAMPAIGN}};
    w.columns.numbers = column(&w, WO_COLUMN_NUMBER);
    w.ended = (int16_t *)column(&w, WO_COLUMN_ENDED);
    w.going_on = (int16_t *)column(&w, WO_COLUMN_GOING_ON);
    w.columns.result = column(&w, WO_COLUMN_RESULT);
    w.columns.own = column(&w, WO_COLUMN_OWN);
    for (size_t army = 0; army < WO_ARMIES; army++) {
        size_t earlier_units = army * wo_unit_count(plan, 0);
        w.columns.finished[army] = column(&w, WO_COLUMN_FINISHED + army);
        w.columns.strength[army] = column(&w, WO_COLUMN_STRENGTH + army);
        w.columns.wins[army] = column(&w, WO_COLUMN_WINS + army);
        w.columns.troops[army] = wo_own_column(&w.columns, campaign->column_count + earlier_units);
        w.joined[army] = (int64_t *)column(&w, wo_war_column_count(plan)) + earlier_units;
    }
    w.columns.row_troops = w.joined[0] + wo_war_column_count(plan);
    w.columns.row_losses = w.columns.row_troops + wo_war_column_count(plan);
    return w;
}

static void begin_wars(wars *w, size_t done, int count) {
    wo_war_columns *c = &w->columns;
    int room = (count + WO_ROW_MULTIPLE - 1) / WO_ROW_MULTIPLE * WO_ROW_MULTIPLE;
    c->stage = 0;
    c->rows = c->wars = count;
    c->first = w->batch->first + done;
    c->outcomes = w->batch->outcomes ? w->batch->outcomes + done : NULL;
    for (int row = 0; row < room; row++) {
        c->numbers[row] = row;
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        fill(c->wins[army], room, w->campaign->schedule->wins[army]);
        for (size_t unit = 0; unit < wo_unit_count(w->plan, army); unit++) {
            w->joined[army][unit] = w->campaign->rosters[army]->counts[unit];
            fill(wo_unit_column(c, army, unit), room, (int32_t)w->joined[army][unit]);
        }
    }
    w->rules->begin(w->campaign->plan, c);
}

/* wo_war_strength */
static void weigh_troops(const wars *w, int army, int32_t *strength) {
    const int64_t *weights = w->campaign->weights[army];
    fill(strength, w->columns.rows, 0);
    for (size_t unit = 0; unit < wo_unit_count(w->plan, army); unit++) {
        add_multiple(strength, wo_unit_column(&w->columns, army, unit), w->columns.rows,
                     weights ? (int32_t)weights[unit] : 1);
    }
}

static wo_u128 row_strength(const wars *w, int army, int row) {
    return wo_war_strength(w->campaign, army,
                           wo_row_troops(&w->columns, army, wo_unit_count(w->plan, army), row));
}

/* muster */
static void reinforce(const wars *w, int army) {
    const wo_war_columns *c = &w->columns;
    const wo_stage *stage = &w->campaign->schedule->stages[c->stage];
    wo_reinforce(stage, army, w->joined[army]);
    for (size_t i = 0; i < stage->reinforcement_counts[army]; i++) {
        wo_reinforcement joining = stage->reinforcements[army][i];
        add_to_each(wo_unit_column(c, army, joining.unit), c->rows, (int32_t)joining.count);
    }
    if (!c->has_large_army) {
        weigh_troops(w, army, c->strength[army]);
    }
}

/* The part of count_battle that needs the armies as they were before it. */
static void count_strength(const wars *w, int army) {
    const wo_war_columns *c = &w->columns;
    uint64_t *sums =
        w->batch->counts + wo_stage_counters(w->plan, c->stage) + wo_strength_sums(army);
    if (!c->has_large_army) {
        wo_sum_add(sums, sum_of(c->strength[army], c->rows));
        return;
    }
    for (int row = 0; row < c->rows; row++) {
        wo_count_strength(sums, row_strength(w, army, row));
    }
}

/* ---- After it ---- */

/* go_on */
static void judge(const wars *w) {
    const wo_war_columns *c = &w->columns;
    int32_t *verdicts = column(w, WO_COLUMN_VERDICT);
    int decisive = wo_decisive_wins(w->campaign->schedule, c->stage);
    int32_t *first_wins = c->wins[0];
    int32_t *second_wins = c->wins[1];
    const int32_t *results = c->result;
    const int32_t *first_finished = c->finished[0];
    const int32_t *second_finished = c->finished[1];
    int rows = c->rows;
    WO_ROWS_ARE_INDEPENDENT
    for (int row = 0; row < rows; row++) {
        first_wins[row] += results[row] == WO_FIRST_WINS;
        second_wins[row] += results[row] == WO_SECOND_WINS;
        verdicts[row] = wo_judge_war(first_wins[row], second_wins[row], first_finished[row],
                                     second_finished[row], decisive);
    }
}

/* Lists the rows whose wars have ended, and those that go on. Returns how many have ended. */
static int list_rows(wars *w) {
    const int32_t *verdicts = column(w, WO_COLUMN_VERDICT);
    int rows = w->columns.rows;
    int16_t *is_over = (int16_t *)column(w, WO_COLUMN_IS_OVER);
    for (int row = 0; row < rows; row++) {
        is_over[row] = (int16_t) - (verdicts[row] != WO_RESULTS);
    }
    int ended = 0;
    for (int at = 0; at < rows; at += WO_LANES) {
        lanes over = lanes_first(rows - at) & lanes_load(is_over + at);
        lanes numbers = lanes_numbered() + (int16_t)at;
        packing leaving = lanes_packing(over);
        lanes_pack(w->going_on + at - ended, numbers, lanes_packing(~over));
        lanes_pack(w->ended + ended, numbers, leaving);
        ended += leaving.count;
    }
    return ended;
}

/* count_battle */
static void count_battles(const wars *w, int ended) {
    const wo_war_columns *c = &w->columns;
    uint64_t *counts = w->batch->counts + wo_stage_counters(w->plan, c->stage);
    count_results(c->result, c->rows, counts);
    counts[WO_STAGE_ENDED] += (uint64_t)ended;
}

/* outcome_of. Leaves 0 in the rows that go on. */
static void find_losses(const wars *w, int army, int32_t *losses) {
    const int32_t *verdicts = column(w, WO_COLUMN_VERDICT);
    wo_u128 fielded = w->plan->fielded[w->columns.stage][army];
    double scale = wo_loss_scale(fielded);
    int rows = w->columns.rows;
    if (w->columns.has_large_army) {
        for (int row = 0; row < rows; row++) {
            losses[row] = verdicts[row] == WO_RESULTS
                              ? 0
                              : wo_war_loss((double)(fielded - row_strength(w, army, row)), scale);
        }
        return;
    }
    weigh_troops(w, army, losses);
    WO_ROWS_ARE_INDEPENDENT
    for (int row = 0; row < rows; row++) {
        int32_t loss = wo_war_loss((int32_t)fielded - losses[row], scale);
        losses[row] = loss & -(verdicts[row] != WO_RESULTS);
    }
}

static void count_units(const wars *w, int army, int ended) {
    const int16_t *rows = w->ended;
    uint64_t *counts = w->batch->counts;
    for (size_t unit = 0; unit < wo_unit_count(w->plan, army); unit++) {
        const int32_t *troops = wo_unit_column(&w->columns, army, unit);
        wo_histogram histogram = w->plan->units[army][unit];
        int64_t joined = w->joined[army][unit];
        for (int i = 0; i < ended; i++) {
            wo_histogram_count(&histogram, counts, joined - troops[rows[i]]);
        }
    }
}

/* count_war */
static void count_wars(const wars *w, int ended) {
    const wo_war_columns *c = &w->columns;
    const int32_t *verdicts = column(w, WO_COLUMN_VERDICT);
    const int16_t *rows = w->ended;
    int32_t *losses = column(w, WO_COLUMN_LOSS);
    count_results(verdicts, c->rows, w->batch->counts);
    for (int i = 0; c->outcomes && i < ended; i++) {
        c->outcomes[c->numbers[rows[i]]] = (wo_outcome){.result = (uint8_t)verdicts[rows[i]]};
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        uint64_t *sums = w->batch->counts + wo_loss_sums(army);
        find_losses(w, army, losses);
        wo_sum_add(sums, sum_of(losses, c->rows));
        wo_sum_add(sums + WO_SUM_SIZE, sum_of_squares(losses, c->rows));
        for (int i = 0; c->outcomes && i < ended; i++) {
            c->outcomes[c->numbers[rows[i]]].loss[army] = (uint32_t)losses[rows[i]];
        }
        if (!w->batch->odds_only) {
            count_units(w, army, ended);
        }
    }
}

/* The last rows that go on move into the gaps. */
static void close_up(wars *w, int ended) {
    int rows = w->columns.rows -= ended;
    int gaps = 0;
    while (gaps < ended && w->ended[gaps] < rows) {
        gaps++;
    }
    const int16_t *to = w->ended;
    const int16_t *from = w->going_on + rows - gaps;
    for (size_t index = WO_COLUMN_NUMBER; index < wo_war_column_count(w->plan); index++) {
        int32_t *values = column(w, index);
#pragma GCC unroll 4
        for (int gap = 0; gap < gaps; gap++) {
            values[to[gap]] = values[from[gap]];
        }
    }
}

static void fight_stage(wars *w) {
    wo_war_columns *c = &w->columns;
    c->key = wo_dice_key(w->batch->seed, c->stage);
    if (c->stage > 0 || wo_starts_with_rest(w->campaign)) {
        w->rules->rest(w->campaign->plan, c);
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        reinforce(w, army);
        if (!w->batch->odds_only) {
            count_strength(w, army);
        }
    }
    w->rules->fight(w->campaign->plan, c);
    judge(w);
    int ended = list_rows(w);
    if (!w->batch->odds_only) {
        count_battles(w, ended);
    }
    if (ended > 0) {
        count_wars(w, ended);
        close_up(w, ended);
    }
}

static void fight(const wo_war_plan *plan, const wo_batch *batch) {
    wars w = lay_out(plan, batch);
    for (size_t done = 0; done < batch->count; done += (size_t)w.columns.wars) {
        size_t in_block = (size_t)(WO_DICE_BLOCK - (batch->first + done) % WO_DICE_BLOCK);
        begin_wars(&w, done,
                   (int)WO_MIN(WO_MIN(batch->count - done, in_block), (size_t)plan->rows));
        for (; w.columns.rows > 0; w.columns.stage++) {
            fight_stage(&w);
        }
        if (w.rules->finish) {
            w.rules->finish(w.campaign->plan, &w.columns);
        }
    }
}

const wo_war_kernel WO_THIS_KERNEL(wo_war_kernel) = {fight};
