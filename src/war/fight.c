/* Fights wars side by side: every war's first battle, then the second of those that go on. */
#include "war/plan.h"

#include <string.h>

#include "engine/tables.h"

typedef struct {
    const wo_war_plan *plan;
    const wo_campaign *campaign;
    const wo_batch *batch;
    wo_text *story;
    wo_war **wars; /* those that go on */
    int count;
} theatre;

static size_t aligned(size_t size) {
    return (size + WO_CACHE_LINE - 1) / WO_CACHE_LINE * WO_CACHE_LINE;
}

/* The scratch holds the campaign's own, then the wars, pointers to them, and their troops. */
size_t wo_war_scratch_size(const wo_war_plan *plan) {
    size_t each = sizeof(wo_war) + sizeof(wo_war *) + plan->war_size;
    return aligned(plan->campaign.scratch_size) + (size_t)plan->wars_at_once * each + WO_CACHE_LINE;
}

wo_u128 wo_war_strength(const wo_campaign *campaign, int army, const int64_t *troops) {
    const int64_t *weights = campaign->weights[army];
    size_t units = campaign->rosters[army]->unit_count;
    return weights ? wo_weigh_troops(troops, weights, units)
                   : (uint64_t)wo_total_troops(troops, units);
}

static void begin_wars(theatre *t, uint64_t first) {
    const wo_campaign *campaign = t->campaign;
    wo_war *wars = (wo_war *)((char *)t->batch->scratch + aligned(campaign->scratch_size));
    t->wars = (wo_war **)(wars + t->count);
    char *memory = (char *)t->wars + aligned((size_t)t->count * sizeof *t->wars);
    for (int i = 0; i < t->count; i++, memory += t->plan->war_size) {
        wo_war *war = t->wars[i] = &wars[i];
        int64_t *troops = (int64_t *)memory;
        war->number = first + (uint64_t)i;
        for (int army = 0; army < WO_ARMIES; army++) {
            const wo_roster *roster = campaign->rosters[army];
            war->wins[army] = 0;
            war->troops[army] = troops;
            for (size_t unit = 0; unit < roster->unit_count; unit++) {
                *troops++ = roster->counts[unit];
            }
        }
        war->state = troops;
        campaign->ops->begin(campaign->plan, war);
    }
}

static void march_to_battle(const theatre *t, int index, wo_war *war, uint64_t key) {
    const wo_campaign *campaign = t->campaign;
    const wo_stage *stage = &campaign->schedule->stages[index];
    WO_TELL(t->story, "%sBattle %d: %s\n", index ? "\n" : "", index + 1, stage->name);
    war->dice = wo_dice_for(key, war->number);
    war->dice.script = t->batch->script;
    if (index > 0) {
        WO_TELL(t->story, "  %d day%s since the last battle.\n", stage->days_before,
                wo_plural(stage->days_before));
        campaign->ops->rest(campaign->plan, index, war, t->story);
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        if (t->story) {
            wo_tell_reinforcements(t->story, stage, campaign->rosters[army], army);
        }
        wo_reinforce(stage, army, war->troops[army]);
        war->strength[army] = wo_war_strength(campaign, army, war->troops[army]);
    }
}

/* The result of the war after this battle, or WO_RESULTS if it goes on. */
static wo_result judge(const wo_schedule *schedule, int index, wo_war *war) {
    war->wins[0] += war->result == WO_FIRST_WINS;
    war->wins[1] += war->result == WO_SECOND_WINS;
    if (war->finished[0] || war->finished[1]) {
        return war->finished[0] == war->finished[1] ? WO_DRAW : (wo_result)war->finished[0];
    }
    bool enough =
        schedule->wins_needed && WO_MAX(war->wins[0], war->wins[1]) >= schedule->wins_needed;
    if (!enough && index + 1 < schedule->stage_count) {
        return WO_RESULTS;
    }
    return war->wins[0] == war->wins[1] ? WO_DRAW : (wo_result)(war->wins[1] > war->wins[0]);
}

/* Turns an army's `troops` into its losses, and returns their share of all that it fielded. */
static double reckon_losses(const theatre *t, int index, wo_war *war, int army) {
    const wo_schedule *schedule = t->campaign->schedule;
    int64_t *troops = war->troops[army];
    for (int later = index + 1; later < schedule->stage_count; later++) {
        wo_reinforce(&schedule->stages[later], army, troops);
    }
    for (size_t unit = 0; unit < t->campaign->rosters[army]->unit_count; unit++) {
        troops[unit] = t->plan->units[army][unit].total - troops[unit];
    }
    wo_u128 lost = wo_war_strength(t->campaign, army, troops);
    return lost
               ? (lost >> 63 ? (double)lost : (double)(int64_t)lost) / t->plan->fielded[index][army]
               : 0;
}

static void count_units(const theatre *t, const int64_t *lost, int army) {
    for (size_t i = 0; i < t->campaign->rosters[army]->unit_count; i++) {
        const wo_war_unit *unit = &t->plan->units[army][i];
        uint64_t *counts = t->batch->counts + unit->counters;
        wo_sum_add(counts, (uint64_t)lost[i]);
        size_t bin = wo_war_bin(unit, lost[i]);
        counts[WO_SUM_SIZE + bin]++;
        if (unit->shift) {
            wo_sum_add(counts + wo_war_bin_sum(unit, bin), (uint64_t)lost[i]);
        }
    }
}

static void count_war(const theatre *t, int index, wo_war *war, wo_result result) {
    const wo_batch *batch = t->batch;
    wo_outcome outcome = {.result = (uint8_t)result};
    batch->counts[result]++;
    for (int army = 0; army < WO_ARMIES; army++) {
        double share = reckon_losses(t, index, war, army);
        outcome.loss[army] = (uint32_t)(share * WO_WHOLE_ARMY);
        wo_sum_add(batch->counts + WO_WAR_LOSSES + army * WO_SUM_SIZE,
                   (uint64_t)(int64_t)(share * WO_WAR_LOSS_STEPS));
        if (!batch->odds_only) {
            count_units(t, war->troops[army], army);
        }
    }
    if (batch->outcomes) {
        batch->outcomes[war->number - batch->first] = outcome;
    }
    if (!batch->odds_only && t->campaign->ops->count) {
        t->campaign->ops->count(t->campaign->plan, war, batch->counts + t->plan->campaign_counters);
    }
}

static void count_battles(const theatre *t, uint64_t *counts) {
    wo_u128 strength[WO_ARMIES] = {0};
    for (int i = 0; i < t->count; i++) {
        counts[t->wars[i]->result]++;
        strength[0] += t->wars[i]->strength[0];
        strength[1] += t->wars[i]->strength[1];
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        uint64_t *sums = counts + WO_STAGE_STRENGTH + army * 2 * WO_SUM_SIZE;
        wo_sum_add(sums, strength[army] / (uint64_t)t->campaign->parts);
        wo_sum_add(sums + WO_SUM_SIZE, strength[army] % (uint64_t)t->campaign->parts);
    }
}

static void tell_end(const theatre *t, const wo_war *war, wo_result result) {
    const wo_roster *const *rosters = t->campaign->rosters;
    wo_text_printf(t->story, "\nThe war is over\n");
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_text_printf(t->story, "  %s won %d battle%s%s.\n", rosters[army]->name, war->wins[army],
                       wo_plural(war->wins[army]),
                       war->finished[army] ? ", and can fight no more" : "");
    }
    wo_tell_result(t->story, "War", (const char *[]){rosters[0]->name, rosters[1]->name},
                   (int)result);
    for (int army = 0; army < WO_ARMIES; army++) {
        wo_tell_survivors(t->story, rosters[army], war->troops[army], NULL);
    }
}

static void fight_stage(theatre *t, int index) {
    const wo_batch *batch = t->batch;
    uint64_t key = wo_dice_key(batch->seed, index);
    for (int i = 0; i < t->count; i++) {
        march_to_battle(t, index, t->wars[i], key);
    }
    wo_front front = {index, t->wars, t->count, batch->kernel, batch->scratch, t->story};
    t->campaign->ops->fight(t->campaign->plan, &front);

    bool is_counted = !t->story && !batch->odds_only;
    if (is_counted) {
        count_battles(t, batch->counts + wo_stage_counters(index));
    }
    t->count = 0;
    for (int i = 0; i < front.count; i++) {
        wo_war *war = t->wars[i];
        wo_result result = judge(t->campaign->schedule, index, war);
        if (result == WO_RESULTS) {
            t->wars[t->count++] = war;
        } else if (t->story) {
            tell_end(t, war, result);
        } else {
            count_war(t, index, war, result);
        }
    }
    if (is_counted) {
        batch->counts[wo_stage_counters(index) + WO_STAGE_ENDED] +=
            (uint64_t)(front.count - t->count);
    }
}

void wo_fight_wars(const wo_war_plan *plan, const wo_batch *batch, wo_text *story) {
    theatre t = {.plan = plan, .campaign = &plan->campaign, .batch = batch, .story = story};
    for (size_t done = 0; done < batch->count; done += (size_t)plan->wars_at_once) {
        t.count = (int)WO_MIN(batch->count - done, (size_t)plan->wars_at_once);
        begin_wars(&t, batch->first + done);
        for (int stage = 0; t.count > 0; stage++) {
            fight_stage(&t, stage);
        }
    }
}
