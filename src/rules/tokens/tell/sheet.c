/* A token battle on paper: the figures, the rules under this scenario's rulings, and room to keep
 * score. */
#include "rules/tokens/tell/tell.h"

#include <string.h>

enum { MOST_UNITS_SHOWN = 16, MOST_RUNS_SHOWN = 12, ROUNDS_SCORED = 8 };

typedef struct {
    wo_report *report;
    const wo_token_setup *setup;
    const wo_token_scenario *scenario;
    const wo_token_rulings *rulings;
    const wo_token_opening *opening; /* NULL if the armies are whoever survives earlier battles */
    const wo_battle_page *page;
    uint64_t present; /* a bit for each character who takes part */
} sheet;

#define PHRASE(...) WO_PHRASE(s->report, __VA_ARGS__)
#define STEP(...) wo_add_step(s->report, &panel, __VA_ARGS__)

static const wo_character *character(const sheet *s, int who) {
    return wo_character_of(s->setup, who);
}

static int first_of(uint64_t characters) {
    return __builtin_ctzll(characters);
}

static bool anyone(const sheet *s, bool (*test)(const wo_character *)) {
    bool found = false;
    for (uint64_t left = s->present; left; left &= left - 1) {
        found |= test(character(s, first_of(left)));
    }
    return found;
}

static bool attacks(const wo_character *c) {
    return c->attack_count > 0;
}

static bool can_fall(const wo_character *c) {
    return c->hp > 0;
}

/* ---- The armies ---- */

/* Something that an army's stance decides anew in each round. */
typedef const char *round_text_fn(const sheet *s, int army, int round);

static const char *ground_text(const sheet *s, int army, int round) {
    return PHRASE("%+d", wo_ground_modifier(s->setup, army, round, NULL));
}

static const char *traits_text(const sheet *s, int army, int round) {
    return PHRASE("%+d", wo_traits_modifier(wo_stance_in(s->setup, army, round), NULL));
}

static const char *retreat_text(const sheet *s, int army, int round) {
    int tokens = wo_retreat_at(s->setup, army, round);
    if (tokens == 0 || tokens == WO_MOST_TOKENS) {
        return tokens ? "always" : "never";
    }
    return PHRASE("at %s or fewer", wo_count_text(s->report, (uint64_t)tokens, "token"));
}

/* Such as "+0; from round 3, +2". */
static const char *by_round(const sheet *s, int army, round_text_fn *text_of) {
    int first = s->setup->rounds_fought + 1;
    const char *last = text_of(s, army, first);
    const char *all = last;
    int runs = 1;
    for (int round = first + 1; round <= wo_last_change(s->setup) + 1; round++) {
        const char *text = text_of(s, army, round);
        if (strcmp(text, last) != 0 && runs++ == MOST_RUNS_SHOWN) {
            return PHRASE("%s; from round %d, see the scenario", all, round);
        }
        all = !strcmp(text, last) ? all : PHRASE("%s; from round %d, %s", all, round, text);
        last = text;
    }
    return all;
}

static void add_by_round(const sheet *s, wo_panel *panel, const char *label, round_text_fn *text) {
    wo_add_row(s->report, panel,
               (wo_row){.cells = {label, by_round(s, 0, text), by_round(s, 1, text)}});
}

static const char *commanders_text(const sheet *s, int army) {
    uint64_t line = wo_line_of_command(s->setup, army) & s->present;
    const char *text = s->setup->plain_general[army] ? "a general with no modifiers" : "nobody";
    for (uint64_t left = line; left; left &= left - 1) {
        const wo_character *c = character(s, first_of(left));
        const char *own = PHRASE("%s (tactics %+d, morale %+d)", c->name, c->tactics,
                                 c->charisma + c->leadership);
        text = left == line ? own : PHRASE("%s, then %s", text, own);
        if (!can_fall(c)) {
            break;
        }
    }
    return text;
}

static const char *tokens_text(const sheet *s, int army) {
    if (!s->opening) {
        return WO_BOX;
    }
    const wo_army_state *state = &s->opening->start.armies[army];
    const char *text = PHRASE("%d, for a score of %s", state->starting_tokens,
                              wo_score_text(s->scenario, s->opening->scores[army]).text);
    return state->tokens < state->starting_tokens ? PHRASE("%s; %d left", text, state->tokens)
                                                  : text;
}

static void add_armies(const sheet *s) {
    const char *const *names = s->scenario->names;
    wo_panel panel = {.headings = {"", names[0], names[1]}, .labels = 3, .is_wide = true};
    wo_add_row(s->report, &panel,
               (wo_row){.cells = {"Tokens", tokens_text(s, 0), tokens_text(s, 1)}});
    wo_add_row(s->report, &panel,
               (wo_row){.cells = {"In command", commanders_text(s, 0), commanders_text(s, 1)}});
    add_by_round(s, &panel, "Plan and ground", ground_text);
    add_by_round(s, &panel, "Traits, for morale", traits_text);
    add_by_round(s, &panel, "Orders a retreat", retreat_text);
    if (s->page->figures_may_change) {
        panel.footnote = PHRASE(
            "A score is the sum of troops × CR. The higher score has %d tokens, and the other %d × "
            "its score ÷ the higher, rounded down%s.",
            WO_MOST_TOKENS, WO_MOST_TOKENS,
            s->rulings->minimum_tokens ? ", but at least 1"
                                       : "; with none it is overrun, and loses without a fight");
    }
    wo_add_panel(s->report, &panel);
}

/* ---- The characters ---- */

static const char *attacks_text(const sheet *s, const wo_character *c) {
    const char *text = "";
    for (int i = 0; i < c->attack_count; i++) {
        const wo_attack *attack = &c->attacks[i];
        text = PHRASE("%s%s%s %+d", text, *text ? ", then " : "", attack->kind, attack->bonus);
        if (attack->supply == WO_UNLIMITED) {
            break;
        }
        text = PHRASE("%s (uses %dd6)", text, attack->supply_dice);
    }
    return text;
}

static const char *orders_text(const sheet *s, const wo_character *c) {
    const char *text = c->withdraw_at ? PHRASE("Withdraws at %d hp.", c->withdraw_at) : NULL;
    if (c->hero_points && attacks(c)) {
        text = wo_join_sentences(s->report, text,
                                 c->spend_at < c->hp
                                     ? PHRASE("Spends hero points at %d hp or fewer.", c->spend_at)
                                     : "Spends hero points at once.");
    }
    const char *names[WO_MAX_CHARACTERS];
    size_t count = 0;
    for (uint64_t left = c->defends & s->present; left; left &= left - 1) {
        names[count++] = character(s, first_of(left))->name;
    }
    if (count) {
        text = wo_join_sentences(s->report, text,
                                 PHRASE("Defends %s.", wo_list_text(s->report, names, count)));
    }
    const char *targets = NULL;
    for (int i = 0; wo_may_challenge(c) && i < c->challenge_count; i++) {
        const char *name = character(s, c->challenges[i])->name;
        if (s->present & wo_bit(c->challenges[i])) {
            targets = targets ? PHRASE("%s, or else %s", targets, name) : name;
        }
    }
    return wo_join_sentences(s->report, text, targets ? PHRASE("Challenges %s.", targets) : NULL);
}

static const char *duel_text(const sheet *s, int who) {
    const wo_duel_sheet *duel = &character(s, who)->duel;
    if (!(s->scenario->characters.may_duel & wo_bit(who))) {
        return NULL;
    }
    const char *to_hit = "";
    for (int i = 0; i < duel->to_hit.count; i++) {
        to_hit = PHRASE("%s%s%+d", to_hit, i ? "/" : "", duel->to_hit.values[i]);
    }
    return PHRASE("AC %d, initiative %+d, %s%s, damage %s, threat %d, ×%d", duel->ac,
                  duel->initiative, to_hit, duel->ranged ? " ranged" : "", duel->damage.text,
                  duel->threat, duel->multiplier);
}

static void add_characters(const sheet *s) {
    wo_panel panel = {.headings = {"Character", "Army", "Attacks", "Orders", "In a duel"},
                      .labels = 5,
                      .is_wide = true};
    for (uint64_t left = s->present; left; left &= left - 1) {
        const wo_character *c = character(s, first_of(left));
        if (can_fall(c)) {
            wo_add_row(s->report, &panel,
                       (wo_row){.cells = {c->name, s->scenario->names[c->army], attacks_text(s, c),
                                          orders_text(s, c), duel_text(s, first_of(left))}});
        }
    }
    wo_add_panel(s->report, &panel);
}

/* ---- Keeping score ---- */

static void add_score_row(const sheet *s, wo_panel *panel, const char *label, const char *start) {
    wo_row row = {.cells = {label, start}};
    for (int round = 0; round < ROUNDS_SCORED; round++) {
        row.cells[2 + round] = WO_BOX;
    }
    wo_add_row(s->report, panel, row);
}

static void add_resource(const sheet *s, wo_panel *panel, const char *label, int slot) {
    if (slot != WO_NO_SLOT) {
        add_score_row(s, panel, label,
                      s->opening ? PHRASE("%d", s->opening->start.resources[slot])
                                 : PHRASE("up to %d", s->scenario->full_resources[slot]));
    }
}

static void add_scores(const sheet *s) {
    wo_panel panel = {.title = "What is left after each round", .headings = {"", "Start"}};
    for (int round = 0; round < ROUNDS_SCORED; round++) {
        panel.headings[2 + round] = PHRASE("%d", s->setup->rounds_fought + 1 + round);
    }
    for (int army = 0; army < WO_ARMIES; army++) {
        add_score_row(s, &panel, PHRASE("%s: tokens", s->scenario->names[army]),
                      s->opening ? PHRASE("%d", s->opening->start.armies[army].tokens) : WO_BOX);
    }
    for (uint64_t left = s->present; left; left &= left - 1) {
        const wo_character *c = character(s, first_of(left));
        const wo_slots *slots = &s->scenario->slots[first_of(left)];
        add_resource(s, &panel, PHRASE("%s: hp", c->name), slots->hp);
        add_resource(s, &panel, PHRASE("%s: hero points", c->name), slots->hero_points);
        for (int i = 0; i < c->attack_count; i++) {
            add_resource(s, &panel, PHRASE("%s: %s supply", c->name, c->attacks[i].kind),
                         slots->supply[i]);
        }
    }
    wo_add_panel(s->report, &panel);
}

/* ---- The rules ---- */

static void add_hero_step(const sheet *s) {
    static const char *const LEADS[] = {[WO_FOE_MINUS_OWN] = "the foe's tokens − his own army's",
                                        [WO_OWN_MINUS_FOE] = "his own army's tokens − the foe's",
                                        [WO_ABSOLUTE_LEAD] =
                                            "the difference in tokens, whoever leads"};
    static const struct {
        const char *result;
        int bonus, dice;
    } RESULTS[] = {{"A natural 1", 0, WO_FUMBLE_DICE},
                   {"A miss", 0, WO_MISS_DICE},
                   {"A hit; a natural 20 always hits", WO_HIT_BONUS, WO_HIT_DICE},
                   {"A natural 20, and a second attack roll hits (a 1 never does)",
                    WO_CRITICAL_BONUS, WO_CRITICAL_DICE},
                   {"Two natural 20s, or a hero point", WO_CRITICAL_BONUS, 0}};
    wo_panel panel = {.headings = {"Result", "Battle roll", "He takes"}};
    STEP("Heroes",
         "A character is active while his hp is above 0 and above any at which he withdraws. At 0 "
         "he has fallen, and at %d he is dead. Each who is active uses his first attack that has "
         "supply left, or sits the round out. He spends a hero point if his orders say so, or "
         "rolls d20 + his bonus against AC %d + %s. Then he uses up its supply, whatever the "
         "result. "
         "His bonus counts for this round only, even if he falls.",
         s->rulings->dead_at, s->rulings->hero_base_ac, LEADS[s->rulings->hero_ac]);
    for (size_t i = 0; i < WO_COUNT(RESULTS); i++) {
        wo_add_row(
            s->report, &panel,
            (wo_row){.cells = {RESULTS[i].result, PHRASE("%+d", RESULTS[i].bonus),
                               RESULTS[i].dice ? PHRASE("%dd6", RESULTS[i].dice) : "nothing"}});
    }
    wo_add_panel(s->report, &panel);
}

static void add_morale_step(const sheet *s, wo_panel *panel) {
    const wo_token_rulings *rulings = s->rulings;
    const char *when = rulings->morale_by_round ? "in this round" : "in this battle";
    bool has_characters = anyone(s, can_fall);
    wo_add_step(
        s->report, panel, "Morale",
        "An army that lost a token%s in this round rolls d20 + its commander's morale + its "
        "traits, − 1 for each token lost %s%s. At %d or more it holds, at %d to %d it "
        "retreats, and at %d or less it is routed.",
        rulings->morale_for_leaders && has_characters ? " or a character" : "", when,
        has_characters ? PHRASE(", − %d for each character fallen %s", WO_FALLEN_PENALTY, when)
                       : "",
        rulings->morale_dc, rulings->morale_dc - WO_ROUT_MARGIN + 1, rulings->morale_dc - 1,
        rulings->morale_dc - WO_ROUT_MARGIN);
}

static void add_army_steps(const sheet *s) {
    const wo_token_rulings *rulings = s->rulings;
    wo_panel panel = {0};
    if (anyone(s, wo_may_challenge)) {
        STEP(
            "Challenges",
            "A challenger who hit or did better and is still active gives up his bonus, and fights "
            "a duel with the first of his targets who is active, if there is one.");
    }
    if (anyone(s, can_fall)) {
        STEP("Command", "If the commander has fallen, the next who has not takes over. With nobody "
                        "left the army is routed, and the battle ends.");
    }
    STEP(
        "Battle roll",
        "Each army rolls d20 + its commander's tactics + its plan and ground + its lead in tokens, "
        "if it leads%s. At %d the foe loses 1 token, at %d it loses 2, and 1 more for each further "
        "%d. A natural 1 or 20 means nothing. An army with no tokens left is destroyed, and the "
        "battle ends.",
        anyone(s, attacks) ? ", + its heroes' bonuses" : "", rulings->battle_dc,
        rulings->battle_dc + WO_POINTS_PER_TOKEN, WO_POINTS_PER_TOKEN);
    add_morale_step(s, &panel);
    STEP("Orders", "An army that holds retreats now if its orders say so.%s",
         rulings->worse_loses ? " If neither holds, one in retreat against one that is routed, or "
                                "else the one with more tokens, holds after all."
                              : "");
    STEP("The end",
         "A rout ends the battle. Otherwise a retreat ends it after a parting round, in which both "
         "armies make only the battle roll, without heroes, and at %+d if in retreat. An army wins "
         "if it held and the other did not; if neither held it is a draw. If both hold, fight on, "
         "to a stalemate after round %d.",
         -rulings->retreat_penalty, rulings->max_rounds);
    wo_add_panel(s->report, &panel);
}

static void add_round(const sheet *s) {
    wo_add_panel(s->report,
                 &(wo_panel){.title = "Each round",
                             .lead = "Both armies act at once. Until the battle rolls are made, "
                                     "count the tokens that each began the round with."});
    if (anyone(s, attacks)) {
        add_hero_step(s);
    }
    add_army_steps(s);
}

static void add_duels(const sheet *s) {
    wo_panel panel = {.title = "Duels"};
    STEP(
        "Who fights",
        "A round's challengers, their targets, and each active defender of a target have one "
        "fight of up to %d turns each, in order of d20 + initiative. Ties go to the higher "
        "modifier, and then by lot. A challenge lasts while both are in the fight. Each fights his "
        "own target, or else the first listed who challenges him or someone whom he defends.",
        WO_DUEL_ROUNDS);
    STEP(
        "A turn",
        "He makes each of his attacks: d20 + its bonus against AC, where a 1 misses and a 20 hits. "
        "If a hit's die reaches his threat and a second roll hits, roll the damage as many times "
        "as shown. Each roll deals at least 1.");
    STEP("Flight",
         "One who has withdrawn and has an opponent flees on his turn. Each who is fighting "
         "him, unless ranged, gets to make his first attack.");
    wo_add_panel(s->report, &panel);
}

/* ---- The aftermath ---- */

/* Adds a row for each unit: what it loses for each number of tokens. */
static void add_losses(const sheet *s, wo_panel *panel, int army) {
    const wo_token_army *own = &s->scenario->armies[army];
    const wo_fraction *crs = own->roster.details;
    const int64_t *troops = wo_first_troops(own);
    int tokens = s->opening ? s->opening->start.armies[army].starting_tokens : 0;
    int64_t lost[WO_MOST_TOKENS][MOST_UNITS_SHOWN];
    for (int i = 0; i < tokens; i++) {
        wo_token_casualties(own, troops, i + 1, wo_casualty_shares(s->rulings, tokens), lost[i]);
    }
    for (size_t unit = 0; unit < own->roster.unit_count; unit++) {
        if (!wo_is_on_page(s->page, army, unit) ||
            (troops[unit] == 0 && !s->page->figures_may_change)) {
            continue;
        }
        const char *name = own->roster.bare ? own->roster.name : own->roster.unit_names[unit];
        wo_row row = {
            .cells = {name, wo_report_keep(s->report, wo_fraction_text(crs[unit]).text),
                      s->opening ? NULL : PHRASE("%s", wo_grouped(own->roster.counts[unit]).text),
                      s->opening ? PHRASE("%s", wo_grouped(troops[unit]).text) : WO_BOX}};
        for (int i = 0; i < tokens; i++) {
            row.cells[4 + i] = PHRASE("%s", wo_grouped(lost[i][unit]).text);
        }
        row.cells[4 + WO_MOST_TOKENS] = WO_BOX;
        wo_add_row(s->report, panel, row);
    }
}

static void add_aftermath(const sheet *s) {
    bool shows_units = wo_most_units(s->scenario) <= MOST_UNITS_SHOWN;
    wo_panel panel = {.title = "The aftermath"};
    STEP("Recovery",
         "Each army rolls a d6 for each token that it lost, and recovers it on %d or more if it "
         "won, "
         "on %d if it was routed, and otherwise on %d or more.",
         WO_WINNER_RECOVERS, WO_ROUTED_RECOVERS, WO_USUALLY_RECOVERS);
    STEP("Casualties", "Each token not recovered costs %s.%s",
         s->rulings->share_by_tokens ? "one of the army's starting tokens' share of it"
                                     : "a tenth of the army",
         shows_units && !s->page->figures_may_change
             ? ""
             : " Each unit loses that share, rounded down. Then, from the largest dropped fraction "
               "on, each loses one more if that brings the score lost nearer to the share.");
    wo_add_panel(s->report, &panel);

    wo_panel losses = {.title = s->opening ? "Troops lost, by tokens not recovered" : "Troops",
                       .headings = {"", "CR", "At first", "Troops"},
                       .is_wide = s->opening != NULL};
    for (int i = 0; i < WO_MOST_TOKENS; i++) {
        losses.headings[4 + i] = PHRASE("%d", i + 1);
    }
    losses.headings[4 + WO_MOST_TOKENS] = "Survivors";
    for (int army = 0; shows_units && army < WO_ARMIES; army++) {
        add_losses(s, &losses, army);
    }
    wo_add_panel(s->report, &losses);
}

static void add_carry_over(const sheet *s) {
    wo_panel panel = {.title = "From battle to battle"};
    STEP("Finished",
         "An army is finished if it has no troops left, or if all of it was there and it "
         "was overrun or has nobody to command it.");
    if (anyone(s, can_fall)) {
        STEP("Rest",
             "The fallen stay fallen. A day since his own last battle gives a character back "
             "his hp, spells and ammunition, but not hero points or a wand's charges.");
    }
    wo_add_panel(s->report, &panel);
}

void wo_write_token_page(const wo_token_setup *setup, const wo_token_opening *opening,
                         const wo_battle_page *page, wo_report *report) {
    const wo_token_scenario *scenario = setup->scenario;
    int count = scenario->characters.first[WO_ARMIES];
    uint64_t everybody = UINT64_MAX >> (WO_ALL_CHARACTERS - count);
    sheet whole = {report,
                   setup,
                   scenario,
                   &scenario->rulings,
                   opening,
                   page,
                   everybody & ~setup->absent & ~scenario->characters.fell_earlier};
    const sheet *s = &whole;
    add_armies(s);
    add_characters(s);
    add_round(s);
    if (anyone(s, wo_may_challenge)) {
        add_duels(s);
    }
    add_scores(s);
    if (page->present[0]) {
        add_carry_over(s);
    }
    add_aftermath(s);
}

void wo_write_token_sheet(const void *data, wo_battle_page page, wo_report *report) {
    const wo_token_opening *opening = data;
    wo_write_token_page(&opening->setup, opening, &page, report);
}
