/* Reads an army's situation, modifier, tactic and mercy: for the scenario, or a battle of a war. */
#include "war_machine/scenario.h"

#include "base/limits.h"
#include "base/words.h"

const char *const wo_tactic_names[] = {"overrun", "attack",   "envelop", "trap",
                                       "hold",    "withdraw", NULL};

static const char *first_word(wo_situation situation) {
    return wo_circumstance_words[__builtin_ctzll(situation)];
}

static void refuse_two_of(wo_fields *fields, wo_situation situation, wo_circumstance_kind kind) {
    situation &= wo_circumstances_of(kind);
    wo_situation rest = situation & (situation - 1);
    if (rest) {
        wo_fields_refuse(fields, wo_field(fields, "situation"),
                         "situation: an army may have only one of '%s' and '%s'",
                         first_word(situation), first_word(rest));
    }
}

/* Brings weights such as 1/3 and 50% to whole numbers with the same proportions. Any that are too
 * fine for that are rounded to parts in a billion. */
static void set_weights(const wo_fields *fields, const wo_fraction weights[WO_TACTICS],
                        wo_orders *orders) {
    const uint64_t finest = UINT64_C(1) << 30;
    wo_u128 under = 1;
    for (int tactic = 0; tactic < WO_TACTICS; tactic++) {
        under = WO_MIN(wo_lcm((uint64_t)under, (uint64_t)weights[tactic].denominator), UINT64_C(1)
                                                                                           << 62);
    }
    wo_u128 wholes[WO_TACTICS];
    wo_u128 common = 0;
    wo_u128 total = 0;
    for (int tactic = 0; tactic < WO_TACTICS; tactic++) {
        total += wholes[tactic] = (wo_u128)wo_fraction_of((int64_t)under, weights[tactic]);
        common = wo_gcd(common, wholes[tactic]);
    }
    if (common == 0) {
        wo_fields_refuse(fields, NULL, "tactic: some weight must be above 0");
        return;
    }
    common = total / common > 2 * finest ? total / finest : common;
    for (int tactic = 0; tactic < WO_TACTICS; tactic++) {
        orders->total_weight += orders->tactic_weights[tactic] =
            (uint32_t)((wholes[tactic] + common / 2) / common);
    }
}

static void read_mixed_tactics(wo_fields *army, wo_orders *orders) {
    wo_fields fields = wo_fields_open(army, "tactic", NULL);
    wo_fraction weights[WO_TACTICS];
    uint64_t used = 0;
    for (int tactic = 0; tactic < WO_TACTICS; tactic++) {
        const char *name = wo_tactic_names[tactic];
        weights[tactic] =
            wo_value_amount(&fields, name, wo_field(&fields, name), WO_MAX_TACTIC_WEIGHT);
        used |= (uint64_t)(weights[tactic].numerator > 0) << tactic;
    }
    if (wo_fields_close(&fields)) {
        set_weights(&fields, weights, orders);
    }
    wo_fields_offer(
        army, "tactic",
        (wo_setting){.kind = WO_SETTING_WORD, .words = wo_tactic_names, .chosen = used});
}

static void read_tactic(wo_fields *army, wo_orders *orders) {
    const wo_node *node = wo_field(army, "tactic");
    if (node && (wo_same_word(node->text, "attack+") || wo_node_find(node, "attack+"))) {
        wo_fields_refuse(army, node, "tactic: the book's Attack+ is called 'overrun' here");
    } else if (node && node->kind == WO_NODE_MAP) {
        read_mixed_tactics(army, orders);
    } else if (node) {
        orders->tactic_weights[wo_field_word(army, "tactic", wo_tactic_names)] = 1;
        orders->total_weight = 1;
    }
}

static void check_against_first(wo_fields *second, wo_orders *const orders[WO_ARMIES]) {
    wo_situation defence = wo_circumstances_of(WO_DEFENCE);
    if (orders[0]->situation & defence && orders[1]->situation & defence) {
        wo_fields_refuse(second, wo_node_get(second->map, "situation"),
                         "only one army may defend, but the first has '%s' and the second '%s'",
                         first_word(orders[0]->situation & defence),
                         first_word(orders[1]->situation & defence));
    }
    if (!orders[0]->total_weight != !orders[1]->total_weight) {
        wo_fields_refuse_misspelling(second, "tactic");
        wo_fields_refuse(second, wo_node_get(second->map, "tactic"),
                         "both armies need a 'tactic' or neither does, but only the %s has one",
                         orders[0]->total_weight ? "first" : "second");
    }
}

void wo_read_orders(wo_fields *fields, wo_orders *const orders[WO_ARMIES]) {
    wo_orders *own = orders[fields->army];
    own->situation = wo_field_words(fields, "situation", wo_circumstance_words);
    refuse_two_of(fields, own->situation, WO_IMMUNITY);
    refuse_two_of(fields, own->situation, WO_INFORMATION);
    own->modifier = wo_field_modifier(fields, "modifier");
    own->mercy = wo_field_switch(fields, "mercy");
    read_tactic(fields, own);
    if (fields->army == 1) {
        check_against_first(fields, orders);
    }
}
