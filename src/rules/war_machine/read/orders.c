/* Reads an army's situation, modifier, tactic and mercy: for the scenario, or a battle of a war. */
#include "rules/war_machine/read/read.h"

#define SITUATION_KEY(owner)                                                                       \
    "situation", "Situation", WO_KEY_WORDS, WO_AT(owner, situation),                               \
        .words = wo_circumstance_words, .word_labels = wo_circumstance_labels,                     \
        .listing = WO_LISTED, .origin = WO_IMPOSED, .show = WO_COMMON,                             \
        .help =                                                                                    \
            "Each circumstance of morale, ground, defence or surprise that adds to its roll, or "  \
            "takes from it."
#define MODIFIER_KEY(owner)                                                                        \
    "modifier", "Other modifier", WO_KEY_MODIFIER, WO_AT(owner, modifier),                         \
        .typical = {-40, 40}, .listing = WO_LISTED, .show = WO_COMMON,                             \
        .help = "Anything else that you award to its roll."

const wo_key wo_own_situation_keys[] = {{SITUATION_KEY(wo_force)}, {MODIFIER_KEY(wo_force)}, {0}};

const wo_key wo_orders_keys[] = {
    {SITUATION_KEY(wo_orders)},
    {MODIFIER_KEY(wo_orders)},
    {"mercy", "Shows mercy", WO_KEY_FLAG, WO_AT(wo_orders, mercy), .listing = WO_LISTED,
     .origin = WO_CHOSEN, .group = "Orders", .show = WO_COMMON,
     .help = "If it wins, the loser's casualties are halved and its wounded are spared."},
    {"tactic", "Tactic", WO_KEY_WEIGHTS, WO_AT(wo_orders, tactic), .words = wo_tactic_names,
     .word_labels = WO_WORDS("Overrun (Attack+)", "Attack", "Envelop", "Trap", "Hold", "Withdraw"),
     .synonyms = wo_tactic_synonyms, .absent = "Tactics are not used",
     .listing = WO_LISTED_IF_GIVEN, .origin = WO_CHOSEN, .group = "Orders", .show = WO_COMMON,
     .help = "One tactic, or several with weights, from which each battle draws one. Both armies "
             "need one, or neither."},
    {0},
};

static const char *first_word(wo_situation situation) {
    return wo_circumstance_words[__builtin_ctzll(situation)];
}

static void refuse_two_of(const wo_fields *fields, wo_situation situation,
                          wo_circumstance_kind kind) {
    situation &= wo_circumstances_of(kind);
    wo_situation rest = situation & (situation - 1);
    if (rest) {
        wo_fields_refuse(fields, "situation",
                         "situation: a force may have only one of '%s' and '%s'",
                         first_word(situation), first_word(rest));
    }
}

void wo_check_deeds(const wo_fields *fields) {
    wo_fields at = wo_fields_open(fields, "situation");
    const wo_node *list = at.node && wo_reading_ok(fields)
                              ? wo_key_long_form(at.key, at.node, at.reader->arena)
                              : NULL;
    wo_situation listed = 0;
    for (size_t i = 0; list && i < list->count; i++) {
        int word = wo_key_word(at.key, list->entries[i].value->text);
        wo_situation circumstance = word < 0 ? 0 : (wo_situation)1 << word;
        if (listed & circumstance & wo_circumstances_of(WO_DEED)) {
            wo_fields_refuse(fields, "situation",
                             "situation: '%s' is listed twice, but each word counts once; list it "
                             "once, and award the second with `modifier: %+d`",
                             wo_circumstance_words[word], wo_circumstance_points[word]);
        }
        listed |= circumstance;
    }
    if (listed >> WO_LEADER_HEROICS & listed >> WO_LEADER_FAILED & 1) {
        wo_fields_refuse(
            fields, "situation",
            "situation: a leader's heroics succeed or fail, so list only one of 'leader-heroics' "
            "and 'leader-failed'; award any other deed with 'modifier'");
    }
}

/* Brings weights such as 1/3 and 50% to whole numbers with the same proportions. Any that are too
 * fine for that are rounded to parts in a billion. */
static void set_weights(const wo_fraction weights[WO_TACTICS], wo_orders *orders) {
    const uint64_t finest = UINT64_C(1) << 30;
    wo_u128 denominator = 1;
    for (int tactic = 0; tactic < WO_TACTICS; tactic++) {
        denominator = WO_MIN(wo_lcm((uint64_t)denominator, (uint64_t)weights[tactic].denominator),
                             UINT64_C(1) << 62);
    }
    wo_u128 wholes[WO_TACTICS];
    wo_u128 common = 0;
    wo_u128 total = 0;
    for (int tactic = 0; tactic < WO_TACTICS; tactic++) {
        total += wholes[tactic] = (wo_u128)wo_fraction_of((int64_t)denominator, weights[tactic]);
        common = wo_gcd(common, wholes[tactic]);
    }
    if (common == 0) {
        return;
    }
    common = total / common > 2 * finest ? total / finest : common;
    for (int tactic = 0; tactic < WO_TACTICS; tactic++) {
        orders->total_weight += orders->tactic_weights[tactic] =
            (uint32_t)((wholes[tactic] + common / 2) / common);
    }
}

static void check_against_first(const wo_fields *second, const wo_machine_army armies[WO_ARMIES],
                                const wo_force_set present[WO_ARMIES],
                                wo_orders *const orders[WO_ARMIES]) {
    wo_situation defences[WO_ARMIES];
    for (int army = 0; army < WO_ARMIES; army++) {
        defences[army] = wo_army_situation(&armies[army], orders[army], present[army]) &
                         wo_circumstances_of(WO_DEFENCE);
    }
    if (defences[0] && defences[1]) {
        wo_fields_refuse(second, "situation",
                         "only one army may defend, but the first has '%s' and the second '%s'",
                         first_word(defences[0]), first_word(defences[1]));
    }
    if (!orders[0]->total_weight != !orders[1]->total_weight) {
        wo_fields_refuse(second, "tactic",
                         "both armies need a 'tactic' or neither does, but only the %s has one",
                         orders[0]->total_weight ? "first" : "second");
    }
}

void wo_read_orders(const wo_fields *fields, const wo_machine_army armies[WO_ARMIES],
                    const wo_force_set present[WO_ARMIES], wo_orders *const orders[WO_ARMIES]) {
    const wo_machine_army *army = &armies[fields->army];
    wo_orders *own = orders[fields->army];
    wo_read_keys(fields, wo_orders_keys, own);
    wo_check_deeds(fields);
    for (int force = 0; force < army->force_count; force++) {
        wo_situation situation = own->situation | army->forces[force].situation;
        refuse_two_of(fields, situation, WO_IMMUNITY);
        refuse_two_of(fields, situation, WO_INFORMATION);
    }
    set_weights(own->tactic, own);
    if (fields->army == 1) {
        check_against_first(fields, armies, present, orders);
    }
}

void wo_list_machine_choices(wo_fields *top, int army, wo_choices *choices) {
    wo_items names;
    wo_fields armies[WO_ARMIES];
    if (!wo_open_armies(top, &names, armies)) {
        return;
    }
    wo_choice choice = wo_choice_start(&armies[army], "tactic", WO_CHOICE_IN_SECRET);
    for (const char *const *tactic = choice.key->words; *tactic; tactic++) {
        wo_choice_offer_text(&armies[army], &choice, *tactic, false, *tactic);
    }
    wo_choices_add(&armies[army], choices, &choice);
}
