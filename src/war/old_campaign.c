#include "war/war.h"

#define OLD ((const wo_campaign *)plan)

static void begin(const void *plan, wo_war *war) {
    OLD->ops->begin(OLD->plan, war);
}

static void rest(const void *plan, wo_war *war, const wo_referee *referee) {
    OLD->ops->rest(OLD->plan, war->stage, war, referee->story);
}

static wo_step muster(const void *plan, wo_war *war, wo_story *story) {
    wo_front front = {
        war->stage, &war, 1, WO_KERNEL_REFERENCE, (char *)war->state + OLD->state_size, story};
    OLD->ops->fight(OLD->plan, &front);
    return WO_STEP_NONE;
}

static void describe(const void *plan, const wo_war *war, wo_arena *arena, wo_position *position) {
    (void)plan, (void)war, (void)arena, (void)position;
}

static void tabulate(const void *plan, const wo_tally *tally, wo_report *report) {
    OLD->ops->tabulate(OLD->plan, tally->counts, tally->total, report);
}

static void introduce(const void *plan, wo_report *report) {
    OLD->ops->introduce(OLD->plan, report);
}

static void check(const void *plan, wo_story *story) {
    OLD->ops->check(OLD->plan, story);
}

static void check_stage(const void *plan, int stage, wo_story *story) {
    OLD->ops->check_stage(OLD->plan, stage, story);
}

static void fingerprint_stage(const void *plan, int stage, wo_fingerprint *print) {
    (void)plan, (void)stage, (void)print;
}

const wo_campaign_rules wo_old_campaign_rules = {.begin = begin,
                                                 .rest = rest,
                                                 .muster = muster,
                                                 .describe = describe,
                                                 .tabulate = tabulate,
                                                 .introduce = introduce,
                                                 .check = check,
                                                 .check_stage = check_stage,
                                                 .fingerprint_stage = fingerprint_stage};
